package local

import "syscall"

const nobodyID = 1<<32 - 2

func inUserNamespace() *syscall.SysProcAttr { return &syscall.SysProcAttr{} }

func userNamespacesWork() bool { return false }
