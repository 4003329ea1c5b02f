// Tombola is a prize-draw service: one binary on Redis and PostgreSQL.
package main

import (
	_ "embed"
	"os"

	"tombola/internal/cli"
)

//go:embed config.yaml
var sampleConfig []byte

func main() {
	os.Exit(cli.Main(os.Args[1:], sampleConfig))
}
