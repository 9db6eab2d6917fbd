package model

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"weft/model/internal/tree"
)

// ConnectionEntry is one of the connections in the user's configuration file.
type ConnectionEntry struct {
	Name, URL, PasswordEnv, PasswordCommand string
	ReadOnly                                bool
}

const connectionsKey = "connections"

var (
	connectionKeys = []string{"url", "password_env", "password_command", "read_only"}
	connectionName = regexp.MustCompile(`^\pL[\pL\pN_]*$`)
)

// CheckConnectionName does not repeat the name, which may be an address in the wrong place.
func CheckConnectionName(name string) error {
	if !connectionName.MatchString(name) {
		return errors.New("a connection's name starts with a letter, and has only letters, digits and _")
	}
	if slices.Contains(connectionKeys, name) {
		return fmt.Errorf("%s is no name but a key, which belongs below a connection's name and further in", name)
	}
	return nil
}

// LoadConnections reads those of a configuration file, which need not exist. Mistakes under its other keys are passed over.
func LoadConnections(path string) ([]ConnectionEntry, error) {
	data, err := readConfiguration(path)
	if err != nil {
		return nil, err
	}
	file, _, err := parseConfiguration(data)
	if err != nil {
		file, _, err = parseConfiguration(withoutEditorKeys(data))
	}
	if err != nil {
		return nil, inFile(path, err)
	}
	entries, err := decodeConnections(file)
	return entries, inFile(path, err)
}

// ChangeConnections saves a change to those of a configuration file as it is now. The rest of its text stays,
// and it becomes its owner's alone.
func ChangeConnections(path string, change func([]ConnectionEntry) ([]ConnectionEntry, error)) error {
	data, err := readConfiguration(path)
	if err != nil {
		return err
	}
	file, newline, err := parseConfiguration(data)
	if err != nil {
		return inFile(path, err)
	}
	old, err := decodeConnections(file)
	if err != nil {
		return inFile(path, err)
	}
	next, err := change(slices.Clone(old))
	if err != nil {
		return err
	}
	text := file.Splice(tree.Change{Old: encodeConnections(old), Next: encodeConnections(next), QuoteLines: true})
	if !holdsConnections(text, next) {
		return fmt.Errorf("the change cannot be fitted into the layout of %s, so it was left alone. Make it there by hand", path)
	}
	return writeFile(path, []byte(strings.ReplaceAll(text, "\n", newline)), ownerOnly)
}

func holdsConnections(text string, want []ConnectionEntry) bool {
	file, err := tree.ParseYAML(text)
	if err != nil {
		return false
	}
	got, err := decodeConnections(file)
	return err == nil && len(got) == len(want) && !slices.ContainsFunc(want, func(e ConnectionEntry) bool { return !slices.Contains(got, e) })
}

// readConfiguration takes a file that is out of reach, as in another user's home, for one that is not there.
func readConfiguration(path string) ([]byte, error) {
	if info, _ := os.Stat(path); info == nil {
		return nil, nil
	}
	return readBounded(path)
}

func parseConfiguration(data []byte) (file *tree.File, newline string, err error) {
	text, newline, err := decodeText(data)
	if err == nil {
		file, err = tree.ParseYAML(text)
	}
	return file, newline, err
}

// inFile gives a fault its file. It is no FileError, which would be taken for the workflow's.
func inFile(path string, err error) error {
	if fault, inText := errors.AsType[*tree.Error](err); inText {
		return fmt.Errorf("%s:%d: %s", path, fault.Line, fault.Message)
	} else if err != nil {
		return fmt.Errorf("%s: %s", path, err.Error())
	}
	return nil
}

var (
	editorKey        = regexp.MustCompile(`^(keys|theme)\b`)
	connectionsStart = regexp.MustCompile(`^(\x{feff}?["']?|\{.*)connections\b`)
)

// withoutEditorKeys blanks the lines that are not those of the connections.
func withoutEditorKeys(data []byte) []byte {
	lines := bytes.Split(data, []byte("\n"))
	wanted := false
	for i, line := range lines {
		wanted = connectionsStart.Match(line) || wanted && !editorKey.Match(line)
		if !wanted {
			lines[i] = nil
		}
	}
	return bytes.Join(lines, []byte("\n"))
}

// decodeConnections repeats no value in its errors, since any may hold a password.
func decodeConnections(file *tree.File) ([]ConnectionEntry, error) {
	all := file.Root.Get(connectionsKey)
	if unset(all) {
		return nil, nil
	}
	if all.Kind != tree.Map {
		return nil, &tree.Error{Line: all.Line, Message: "connections takes a line for each, as in shop: mysql://user@host/shop."}
	}
	var entries []ConnectionEntry
	var names Names
	for _, pair := range all.Pairs() {
		if err := CheckConnectionName(pair.Key); err != nil {
			return nil, &tree.Error{Line: pair.Line, Message: err.Error() + "."}
		}
		if names.Taken(pair.Key) {
			return nil, &tree.Error{Line: pair.Line, Message: "there is a connection " + pair.Key + " already, in other letter case. Rename one."}
		}
		names.Add(pair.Key)
		entry, err := decodeConnection(pair)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

var plainKey = regexp.MustCompile(`^[\w-]+$`)

func decodeConnection(pair tree.Entry) (ConnectionEntry, error) {
	entry := ConnectionEntry{Name: pair.Key}
	refuse := func(line int, message string) (ConnectionEntry, error) {
		return entry, &tree.Error{Line: line, Message: "connection " + pair.Key + " " + message}
	}
	if pair.Value.Kind == tree.Text {
		entry.URL = pair.Value.Text
	}
	for _, setting := range pair.Value.Pairs() {
		text := setting.Value.Text
		if setting.Value.Kind == tree.Null {
			text = ""
		}
		truth, isTruth := parseTruth(text)
		switch {
		case setting.Bare || !plainKey.MatchString(setting.Key):
			return refuse(setting.Line, "takes an address, or the keys "+EitherOf(connectionKeys)+". Put an address with commas in quotes.")
		case !slices.Contains(connectionKeys, setting.Key):
			return refuse(setting.Line, "has no key "+setting.Key+". Its keys are "+strings.Join(connectionKeys, ", ")+".")
		case len(setting.Value.Entries) > 0:
			return refuse(setting.Line, "takes one value in "+setting.Key+". Put it in quotes.")
		case setting.Key == "url":
			entry.URL = text
		case setting.Key == "password_env":
			entry.PasswordEnv = text
		case setting.Key == "password_command":
			entry.PasswordCommand = text
		case !isTruth:
			return refuse(setting.Line, "takes true or false in read_only.")
		default:
			entry.ReadOnly = truth
		}
	}
	switch {
	case entry.URL == "":
		return refuse(pair.Line, "has no url. Give it a database's URL or file.")
	case entry.PasswordEnv != "" && entry.PasswordCommand != "":
		return refuse(pair.Line, "has both password_env and password_command. Keep one.")
	}
	return entry, nil
}

func encodeConnections(entries []ConnectionEntry) *tree.Node {
	all := &tree.Node{Kind: tree.Map, Tall: true}
	for _, entry := range entries {
		all.Add(entry.Name, entry.node())
	}
	root := &tree.Node{Kind: tree.Map}
	root.Add(connectionsKey, all)
	return root
}

func (e ConnectionEntry) node() *tree.Node {
	n := &tree.Node{Kind: tree.Map, Tall: true}
	for i, text := range []string{e.URL, e.PasswordEnv, e.PasswordCommand} {
		if text != "" {
			n.Add(connectionKeys[i], textNode(text))
		}
	}
	if e.ReadOnly {
		n.Add("read_only", literal("true"))
	}
	return n
}
