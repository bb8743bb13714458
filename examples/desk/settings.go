package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/senzoukria/sen/capability"
	"github.com/senzoukria/sen/examples/internal/engines"
)

const settingsFile = "settings.json"

// settings are what the trader chose. They hold no key.
type settings struct {
	engines.Choice
	capability.Switches
	Language  string `json:"language"`             // empty until the page has said
	Theme     string `json:"theme"`                // empty to follow the system
	SendChart bool   `json:"send_chart,omitempty"` // each question brings the chart

	// Remembered has the last choice for each engine, which the picker offers again.
	Remembered map[string]engines.Choice `json:"remembered,omitempty"`
}

// remember notes the choice in use, in a new map, since copies of s share the old one.
func (s *settings) remember() {
	all := map[string]engines.Choice{}
	maps.Copy(all, s.Remembered)
	all[s.Engine] = s.Choice
	s.Remembered = all
}

// with returns s with the fields that the page sent.
func (s settings) with(change json.RawMessage) (settings, error) {
	next := s
	next.Remembered = nil
	if err := json.Unmarshal(change, &next); err != nil {
		return s, err
	}
	next.Remembered = s.Remembered
	next.remember()
	return next, next.checkAfter(s)
}

// loadSettings fails on a damaged file, since the defaults would turn on a
// switch that the trader may have turned off.
func loadSettings(dir string) (settings, error) {
	s := settings{Choice: engines.Choice{Engine: engines.Offline}}
	path := filepath.Join(dir, settingsFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	if err == nil {
		err = s.check()
	}
	if err != nil {
		return s, fmt.Errorf("cannot load the settings %s, which are left as they are: %w", path, err)
	}
	return s, nil
}

func (s settings) check() error {
	switch {
	case !slices.Contains(engines.Names(), s.Engine):
		return fmt.Errorf("unknown engine %q", s.Engine)
	case !slices.Contains([]string{"", "en", "es", "fr"}, s.Language):
		return fmt.Errorf("unknown language %q", s.Language)
	case !slices.Contains([]string{"", "light", "dark"}, s.Theme):
		return fmt.Errorf("unknown theme %q", s.Theme)
	}
	return nil
}

// checkAfter checks settings that the page sent to replace old.
func (s settings) checkAfter(old settings) error {
	moved := s.Address != "" && (s.Engine != old.Engine || s.Address != old.Address)
	if moved && engines.KeyVariable(s.Engine) != "" {
		// Any program on this machine can reach the port, and could have the key sent to itself.
		return fmt.Errorf("the address of %s can be set only with -address", s.Engine)
	}
	return s.check()
}

func (s settings) save(dir string) error {
	data, err := json.MarshalIndent(s, "", "  ")
	if err != nil {
		return err
	}
	path := filepath.Join(dir, settingsFile)
	if err := os.WriteFile(path+".tmp", append(data, '\n'), 0o600); err != nil {
		return err
	}
	return os.Rename(path+".tmp", path)
}
