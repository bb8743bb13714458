// Runner is the size of a program with anthropic-sdk-go's tool runner.
package main

import (
	"github.com/senzoukria/sen/internal/bench/peer"
	"github.com/senzoukria/sen/internal/bench/peer/antrunner"
	"github.com/senzoukria/sen/internal/bench/workload"
)

func main() {
	peer.Main(antrunner.New, workload.Anthropic)
}
