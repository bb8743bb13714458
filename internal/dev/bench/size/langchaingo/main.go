// Langchaingo is the size of a program with langchaingo's OpenAI client.
package main

import (
	"github.com/senzoukria/sen/internal/dev/bench/peer"
	"github.com/senzoukria/sen/internal/dev/bench/peer/langchain"
	"github.com/senzoukria/sen/internal/dev/bench/workload"
)

func main() {
	peer.Main(langchain.New, workload.OpenAI)
}
