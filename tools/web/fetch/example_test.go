package fetch_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"strings"

	"github.com/senzoukria/sen/tools/web"
	"github.com/senzoukria/sen/tools/web/fetch"
	"github.com/senzoukria/sen/tools/web/internal/webtest"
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

func ExampleExtract_calendar() {
	body := strings.NewReader(`BEGIN:VCALENDAR
BEGIN:VEVENT
DTSTART;TZID=America/New_York:20260109T083000
SUMMARY:Employment Situation
END:VEVENT
END:VCALENDAR`)
	page, err := fetch.Extract(body, "text/calendar")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(page.Text)
	// Output:
	// # Calendar, sorted by date. Events: 1
	// Fri 2026-01-09 08:30 America/New_York | Employment Situation
}

// A host names itself to sites, and adds a reader for PDF files.
func ExampleConfig() {
	fetcher := fetch.New(fetch.Config{
		Contact: "Acme Trading desk@example.com",
		Decoders: map[string]func(io.Reader) (web.Page, error){
			"application/pdf": func(body io.Reader) (web.Page, error) {
				data, err := io.ReadAll(body) // a real host calls its PDF library here
				return web.Page{Text: fmt.Sprintf("A PDF of %d bytes.", len(data))}, err
			},
		},
		LookupIP: exampleNetwork.LookupIP, // leave these two out to use the real network
		Dial:     exampleNetwork.Dial,
	})
	page, err := fetcher.Fetch(context.Background(), "http://exchange.example/rulebook.pdf")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(page.Text)
	// Output: A PDF of 8 bytes.
}

// exampleNetwork answers every request with a tiny PDF.
var exampleNetwork = webtest.Answering("HTTP/1.1 200 OK\r\nContent-Type: application/pdf\r\n\r\n%PDF-1.7")

func ExampleFetcher_Fetch() {
	fetcher := fetch.New(fetch.Config{LookupIP: exampleNetwork.LookupIP, Dial: exampleNetwork.Dial})
	_, err := fetcher.Fetch(context.Background(), "file:///notes.txt")
	fmt.Println(err)
	// Output: refused: only http and https addresses are opened
}
