// Langchaingo is the size of a program with langchaingo's OpenAI client.
package main

import (
	"github.com/senzoukria/sen/internal/bench/peer"
	"github.com/senzoukria/sen/internal/bench/peer/langchain"
	"github.com/senzoukria/sen/internal/bench/workload"
)

func main() {
	peer.Main(langchain.New, workload.OpenAI)
}
