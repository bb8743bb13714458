// Bench measures Sen beside its peers and prints the figures as Markdown.
// Run it in its own directory:
//
//	go run .
//
// README.md describes the method.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"
)

func main() {
	log.SetFlags(0)
	var m meter
	flag.IntVar(&m.repeats, "repeats", 7, "samples of each measurement")
	flag.DurationVar(&m.sample, "sample", 200*time.Millisecond, "the least `time` that a sample runs for")
	only := flag.String("only", "", "measure one `part`: loops, growth, new or size")
	peerSizes := flag.Bool("peer-sizes", false, "also build a program with each peer")
	flag.Parse()

	parts := []part{
		{"loops", m.loops},
		{"growth", m.growth},
		{"new", m.newAgent},
		{"size", func(r *report) error { return sizes(r, *peerSizes) }},
	}
	parts = slices.DeleteFunc(parts, func(p part) bool { return *only != "" && p.name != *only })
	if len(parts) == 0 || m.repeats < 1 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	r := &report{out: os.Stdout}
	for _, p := range parts {
		if err := p.measure(r); err != nil {
			log.Fatalf("bench: %s: %v", p.name, err)
		}
	}
	r.printTargets()
	r.table("Setup", []string{"What", "Version"}, setup(m))
}

type part struct {
	name    string
	measure func(*report) error
}

// setup describes the machine, the method and the peers.
func setup(m meter) [][]string {
	rows := [][]string{
		{"Machine", fmt.Sprintf("%s, GOMAXPROCS %d", processor(), runtime.GOMAXPROCS(0))},
		{"Go", fmt.Sprintf("%s %s/%s", runtime.Version(), runtime.GOOS, runtime.GOARCH)},
		{"Method", fmt.Sprintf("medians of %d interleaved samples of at least %v", m.repeats, m.sample)},
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range build.Deps {
			if slices.Contains(peerModules, dep.Path) {
				rows = append(rows, []string{dep.Path, dep.Version})
			}
		}
	}
	return rows
}

// processor returns the CPU's name where Linux gives it.
func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return "unknown processor"
}
