// Package chatfile keeps a conversation in a file, for the examples.
//
//	file, err := chatfile.Open("chat.json")
//	…
//	answer, err := agent.Ask(ctx, file.Chat(), question)
//	err = file.Save()
//
// The only way to save is through a [File] that loaded, so a file that cannot
// be read as a chat is never overwritten.
package chatfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/senzoukria/sen"
)

// A File is a conversation and the place where it is kept. It is safe for
// concurrent use. If two programs save to one path, the later one wins.
type File struct {
	path   string
	chat   sen.Conversation
	saving sync.Mutex // so that an older state cannot replace a newer one
}

// Open loads the chat at path. A file that is missing or empty is a new chat,
// but its folder must exist. Open writes nothing.
func Open(path string) (*File, error) {
	f := &File{path: path}
	if err := f.load(); err != nil {
		return nil, fmt.Errorf("cannot load the chat %s, which is left as it is: %w", path, err)
	}
	return f, nil
}

func (f *File) load() error {
	info, err := os.Stat(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		_, err = os.Stat(filepath.Dir(f.path))
		return err
	}
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("not a regular file")
	}
	// Saving replaces the file, and must not replace a link to it.
	if f.path, err = filepath.EvalSymlinks(f.path); err != nil {
		return err
	}
	data, err := os.ReadFile(f.path)
	if err != nil || len(data) == 0 {
		return err
	}
	return f.chat.UnmarshalJSON(data) // json.Unmarshal would refuse a byte order mark
}

// Chat returns the conversation. To start again, truncate it to 0 turns.
func (f *File) Chat() *sen.Conversation { return &f.chat }

// Save writes the conversation, also in the middle of an answer. A crash leaves
// either the old file or the new one. Only the owner may read it, since it
// holds account data.
func (f *File) Save() error {
	f.saving.Lock()
	defer f.saving.Unlock()
	data, err := f.chat.MarshalJSON()
	if err == nil {
		err = replace(f.path, append(data, '\n'))
	}
	if err != nil {
		return fmt.Errorf("cannot save the chat %s: %w", f.path, err)
	}
	return nil
}

func replace(path string, data []byte) error {
	temp, err := os.CreateTemp(filepath.Dir(path), ".chat-*.tmp") // with mode 0600
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		os.Remove(temp.Name())
	}
	return err
}
