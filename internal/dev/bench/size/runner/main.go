// Runner is the size of a program with anthropic-sdk-go's tool runner.
package main

import (
	"github.com/senzoukria/sen/internal/dev/bench/peer"
	"github.com/senzoukria/sen/internal/dev/bench/peer/antrunner"
	"github.com/senzoukria/sen/internal/dev/bench/workload"
)

func main() {
	peer.Main(antrunner.New, workload.Anthropic)
}
