// Sutradhar is a Chief of Content & Product for a catalog of festival cards.
package main

import (
	"os"

	"github.com/sutradhar/sutradhar/internal/cli"
	"github.com/sutradhar/sutradhar/internal/sandbox"
)

func main() {
	sandbox.Child()
	os.Exit(cli.Main(os.Args[1:]))
}
