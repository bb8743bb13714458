// Baseline is the program that sizes are measured from: it uses net/http and
// encoding/json, as any host does. It posts its arguments to the first of them.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"
)

func main() {
	body, err := json.Marshal(os.Args)
	if err != nil {
		log.Fatal(err)
	}
	resp, err := http.Post(os.Args[1], "application/json", bytes.NewReader(body))
	if err != nil {
		log.Fatal(err)
	}
	defer resp.Body.Close()
	var reply struct{ Text string }
	err = json.NewDecoder(resp.Body).Decode(&reply)
	fmt.Println(reply.Text, err)
}
