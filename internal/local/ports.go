package local

import (
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"strconv"
)

const loopback = "127.0.0.1"

// ports are where a server listens.
type ports struct {
	Port   int `json:"port"`
	UIPort int `json:"ui_port"` // zero with no Web UI
}

// orFree replaces a port that is busy or zero: the server's with any free one, and
// the Web UI's with one of uiPorts, or with none if all of those are busy.
func (p ports) orFree(uiPorts []int) (ports, error) {
	server, err := Listen(loopback, p.Port)
	if err != nil {
		return p, err
	}
	defer server.Close()
	free := ports{Port: server.Addr().(*net.TCPAddr).Port}

	// From a random place in the list, since homes that start together would all choose the same.
	start := slices.Index(uiPorts, p.UIPort)
	if start < 0 {
		start = rand.IntN(len(uiPorts) + 1)
	}
	for _, port := range slices.Concat(uiPorts[start:], uiPorts[:start]) {
		if ui, err := net.Listen("tcp", address(port)); err == nil {
			free.UIPort = port
			return free, ui.Close()
		}
	}
	return free, nil
}

// Listen listens on the preferred port, or on a free one when that is busy.
func Listen(host string, preferredPort int) (net.Listener, error) {
	if l, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(preferredPort))); err == nil {
		return l, nil
	}
	l, err := net.Listen("tcp", net.JoinHostPort(host, "0"))
	if err != nil {
		return nil, fmt.Errorf("listen on %q: %w", host, err)
	}
	return l, nil
}

func address(port int) string { return net.JoinHostPort(loopback, strconv.Itoa(port)) }

func listening(port int) bool {
	conn, err := net.Dial("tcp", address(port))
	if err == nil {
		conn.Close()
	}
	return err == nil
}
