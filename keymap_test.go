package main

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"weft/themes"
	"weft/tui"
)

func preferencesFrom(t *testing.T, config string) (tui.Options, error) {
	path := filepath.Join(t.TempDir(), "config.yaml")
	if err := os.WriteFile(path, []byte(config), 0o666); err != nil {
		t.Fatal(err)
	}
	t.Setenv("WEFT_CONFIG", path)
	return preferences()
}

func TestTheConfigFileSetsThemeAndKeys(t *testing.T) {
	options, err := preferencesFrom(t, "theme: light\nkeys:\n  run: f9\n  tab-1: [6, ctrl+g]\n  delete: []\n")
	want := tui.Keys{"run": {"f9"}, "tab-1": {"6", "ctrl+g"}, "delete": {}}
	if err != nil || options.Theme != themes.Light || !reflect.DeepEqual(options.Overrides, want) {
		t.Errorf("got %v and %v, error %v", options.Theme, options.Overrides, err)
	}
}

func TestMistakesInTheConfigFileAreNamed(t *testing.T) {
	for config, want := range map[string]string{"theme: pink": `"pink" is not a theme`, "key: {run: x}": "line 1", "keys: [": "config.yaml"} {
		if _, err := preferencesFrom(t, config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", config, err, want)
		}
	}
}
