// Eino is the size of a program with eino's ReAct agent and its OpenAI model.
package main

import (
	"github.com/senzoukria/sen/internal/dev/bench/peer"
	"github.com/senzoukria/sen/internal/dev/bench/peer/einoreact"
	"github.com/senzoukria/sen/internal/dev/bench/workload"
)

func main() {
	peer.Main(einoreact.New, workload.OpenAI)
}
