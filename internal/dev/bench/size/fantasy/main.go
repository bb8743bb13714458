// Fantasy is the size of a program with fantasy and two of its providers.
package main

import (
	"github.com/senzoukria/sen/internal/dev/bench/peer"
	"github.com/senzoukria/sen/internal/dev/bench/peer/fantasyant"
	"github.com/senzoukria/sen/internal/dev/bench/peer/fantasyoai"
	"github.com/senzoukria/sen/internal/dev/bench/workload"
)

func main() {
	peer.Main(fantasyant.New, workload.Anthropic)
	peer.Main(fantasyoai.New, workload.OpenAI)
}
