package local

import (
	"os"
	"os/exec"
	"syscall"
)

const nobodyID = 65534

func inUserNamespace() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: nobodyID, HostID: os.Geteuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: nobodyID, HostID: os.Getegid(), Size: 1}},
	}
}

func userNamespacesWork() bool {
	cmd := exec.Command("/bin/sh", "-c", ":")
	cmd.SysProcAttr = inUserNamespace()
	return cmd.Run() == nil
}
