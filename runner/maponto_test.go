package runner_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/model"
	"weft/runner"
)

func TestAMappedStepLeavesRoundingToBeRefused(t *testing.T) {
	enginetest.EachWithKeys(t, func(t *testing.T, url string) {
		enginetest.Exec(t, url, "CREATE TABLE items (item_number integer PRIMARY KEY, price numeric(6,1), feed text NOT NULL DEFAULT 'x')")
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "a.csv"), []byte("Item No,PRC,junk\n1,2.55,x\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		r, err := runner.New(runner.Options{DB: url, Dir: dir})
		if err != nil {
			t.Fatal(err)
		}
		defer r.Close()
		mapping, err := r.MapOnto(t.Context(), runner.MapRequest{Source: "a.csv", Target: "items"})
		if err != nil {
			t.Fatal(err)
		}
		if key, feed := mapping.Matches[0], mapping.Matches[2]; !key.Required || *key.Source != "Item No" || feed.Required || feed.Source != nil {
			t.Errorf("the matches are %+v", mapping.Matches)
		}
		if !slices.Equal(mapping.Unused, []string{"junk"}) {
			t.Errorf("unused are %q", mapping.Unused)
		}
		_, err = r.Run(t.Context(), model.Workflow{Steps: []model.Step{mapping.Step}}, runner.RunRequest{})
		if err == nil || !strings.Contains(err.Error(), "2.55") {
			t.Errorf("the run gave %v", err)
		}
		if _, err = r.MapOnto(t.Context(), runner.MapRequest{Source: "a.csv", Target: "itemz"}); err == nil || !strings.Contains(err.Error(), "Did you mean items?") {
			t.Errorf("a missing table gave %v", err)
		}
	})
}
