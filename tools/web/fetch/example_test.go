package fetch_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/senzoukria/sen/tools/web/fetch"
)

func ExampleExtract() {
	body := strings.NewReader(`<title>Contract specs</title>
		<nav><a href="/">Home</a></nav>
		<h1>Nasdaq-100 futures</h1>
		<table>
			<tr><th>Contract <th>Tick           <th>Tick value
			<tr><td>NQ       <td rowspan=2>0.25 <td>$5.00
			<tr><td>MNQ                         <td>$0.50
		</table>`)
	page, err := fetch.Extract(body, "text/html")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(page.Title)
	fmt.Println(page.Text)
	// Output:
	// Contract specs
	// # Nasdaq-100 futures
	//
	// | Contract | Tick | Tick value |
	// | --- | --- | --- |
	// | NQ | 0.25 | $5.00 |
	// | MNQ | 0.25 | $0.50 |
}

func ExampleFetcher_Fetch() {
	_, err := fetch.New(fetch.Config{}).Fetch(context.Background(), "file:///notes.txt")
	fmt.Println(err)
	// Output: refused: only http and https addresses are opened
}
