package local

import "os"

// account is who Postgres runs as. It refuses to run as root.
type account int

const (
	self   account = iota // the current user, who is not root
	mapped                // root, under another id in a user namespace
	nobody                // the unprivileged user, where user namespaces are forbidden
)

// postgresAccount is a variable so that a test can forbid user namespaces.
var postgresAccount = func() account {
	switch {
	case os.Geteuid() != 0:
		return self
	case userNamespacesWork():
		return mapped
	default:
		return nobody
	}
}
