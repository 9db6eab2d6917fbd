package tui_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"weft/tui/internal/memory"
	"weft/tui/internal/story"
)

// album collects the frames of one story, and compares them with testdata/golden/NAME.txt when the test ends.
type album struct {
	analyst
	frames *strings.Builder
}

func newAlbum(t *testing.T, name string, more story.Files) album {
	t.Parallel()
	files := maps.Clone(shopFiles)
	maps.Copy(files, more)
	s := story.New(t, files)
	s.Options.ZeroTimings = true
	a := album{analyst{s}, &strings.Builder{}}
	t.Cleanup(func() {
		if !t.Failed() {
			wantGolden(t, filepath.Join("testdata", "golden", name+".txt"), a.frames.String())
		}
	})
	return a
}

func (a album) open(path string) album {
	a.Helper()
	a.Start(path).Resize(80, 24)
	return a
}

var today = regexp.MustCompile(`\d{4}-\d\d-\d\d \(built in\)`)

// shot presses keys and adds the whole screen to the album.
func (a album) shot(title, keys string) album {
	a.Helper()
	a.Press(keys)
	fmt.Fprintf(a.frames, "=== %s\n", title)
	for line := range strings.Lines(today.ReplaceAllString(a.Screen(), "YYYY-MM-DD (built in)")) {
		fmt.Fprintln(a.frames, strings.TrimRight(line, " \n"))
	}
	return a
}

// reply types text, accepts it and adds the screen that follows.
func (a album) reply(title, text string) album {
	a.Helper()
	a.answer(text)
	return a.shot(title, "")
}

// wide is shot on a terminal of 120 by 36.
func (a album) wide(title, keys string) album {
	a.Helper()
	a.Resize(120, 36)
	a.shot(title+", wide", keys)
	a.Resize(80, 24)
	return a
}

func wantGolden(t *testing.T, path, got string) {
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Error(err)
		}
		return
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Error(err)
		return
	}
	gotFrames, wantFrames := strings.Split(got, "=== "), strings.Split(string(want), "=== ")
	for i := range min(len(gotFrames), len(wantFrames)) {
		if gotFrames[i] != wantFrames[i] {
			t.Errorf("%s differs. If that is meant, run go test ./tui -run Golden -update\ngot %s\nwant %s", path, gotFrames[i], wantFrames[i])
			return
		}
	}
	if len(gotFrames) != len(wantFrames) {
		t.Errorf("%s has %d frames, and the test made %d", path, len(wantFrames)-1, len(gotFrames)-1)
	}
}

func TestGoldenMainScreens(t *testing.T) {
	a := newAlbum(t, "main", story.Files{"one.yaml": "{kind: sql, sql: SELECT 1 AS n}"})
	a.open("").shot("start", "")
	a.open("sales.csv").shot("mapper", "").wide("mapper", "")
	a.shot("filters", "2").shot("run-time columns", "3").shot("source and target", "4").wide("source and target", "")
	a.shot("preview", "1 tab").shot("zoomed preview", "z").shot("profile", "z right right i").shot("cell", "esc enter")
	a.shot("help", "esc ?").wide("help", "").shot("palette", "esc :").shot("menu", "esc shift+tab m").shot("find", "esc /")
	// The SQL of a step that reads a file names its temporary folder.
	a.open("one.yaml").shot("SQL tab", "5")
}

func TestGoldenColumnDialogs(t *testing.T) {
	a := newAlbum(t, "columns", nil).open("sales.csv")
	a.shot("rename", "G r").shot("type", "esc t").shot("summary", "esc S a")
	a.shot("expression", "esc S e").wide("expression", "")
	a.Type(" * regoin")
	a.shot("expression with a mistake", "").keys("ctrl+u").Type("func.upp")
	a.shot("completion", "").keys("ctrl+u").answer("table.amount * 2")
	a.shot("cleaners", "k k c").shot("details", "esc E").set("Sort", "desc").set("Sequence")
	a.wide("details with a sequence", "").shot("reading options", "esc T").shot("variables", "esc V")
}

// everySetting has a step of each kind, and uses each stage.
const everySetting = `variables: {place: East}
steps:
  - name: staged
    source: sales.csv
    source_alias: sale
    tables: {items: items.csv}
    target: staged.csv
    target_columns:
      - {target: region, source: region, sort: asc}
      - {target: total, source: amount, agg: sum}
    dynamic_columns:
      - rows: {key: table.item_id, where: table.item_id < 12}
        target: {target: item __label__, expression: "case((table.item_id == __key__, table.amount))", dtype: numeric, agg: sum}
    source_where: table.amount > 1
    aggregate: true
    having: result.total > 1
    rank: {column: total, top: 3, index: place}
    limit_target_end: 10
    routes: [{name: big, where: result.total > 15, target: big.csv}]
  - name: carried
    source: items.csv
    target: stock
    write: strategy
    keys: [id]
    strategy: DD_INSERT
    target_columns: [{target: id, source: id}]
    carry_columns: true
    carry_expression: func.upper(__column__)
    carry_rename: {pattern: ^(.*)$, replacement: item_\1}
  - name: joined
    kind: join
    sources:
      - {source: sales.csv, alias: sale}
      - {source: items.csv, alias: item, join_type: left, join_map: [{a_column: item_id, b_column: id}], join_where: item.id > 0}
    target_columns: [{target: sale, source: sale.sale_id, sort: asc}, {target: name, source: item.name}]
  - name: looked_up
    kind: lookup
    sources:
      - {source: sales.csv, alias: sale}
      - {source: items.csv, alias: item, join_map: [{a_column: item_id, b_column: id}], on_multiple: first, order_by: [name]}
  - name: stacked
    kind: union
    sources:
      - {source: sales.csv, target_columns: [{target: id, source: item_id}]}
      - {source: items.csv, source_where: table.id > 10, target_columns: [{target: id, source: id}]}
  - name: unpivoted
    kind: normalize
    source: items.csv
    normalize: {values: {value: [name, kind]}, label: part, index: n}
  - name: queried
    kind: sql
    tables: {items: items.csv}
    sql: SELECT name FROM items ORDER BY name
  - name: called
    kind: procedure
    source: items.csv
    procedure: abs
    arguments: [table.id]
`

func openEverySetting(t *testing.T, name string) album {
	return newAlbum(t, name, story.Files{"w.yaml": everySetting}).open("w.yaml")
}

// formula adds the expression editor of the next field with a label, which lists the columns in its scope.
func (a album) formula(label string) album {
	a.Helper()
	a.Resize(120, 36)
	a.goTo(label)
	a.wide("expression of "+label, "enter").keys("esc")
	return a
}

func TestGoldenStageForms(t *testing.T) {
	a := openEverySetting(t, "stages").wide("workflow", "w").wide("mapper", "esc").wide("filters", "2")
	a.formula("Source filter").formula("Result filter").keys("right")
	a.formula("Where").wide("pivot", "3").formula("For each").formula("Only where").keys("g")
	a.goTo("Column")
	a.shot("pivot column", "enter").formula("Expression").wide("target file", "esc 4 right")
	a.wide("carry", "] 3 right").formula("Value").wide("target table", "4 right").formula("Strategy")
}

func TestGoldenKindForms(t *testing.T) {
	a := openEverySetting(t, "kinds").shot("join mapper", "] ]").wide("join expression", "j e").shot("matches", "esc M")
	a.wide("join", "esc 4").formula("And where").formula("Filter")
	a.wide("lookup", "]")
	a.wide("union", "]").formula("Filter").shot("union mapper", "1").wide("union expression", "e").shot("union's own rows", "esc ) )")
	a.shot("normalize mapper", "]").wide("normalize", "4")
	a.shot("sql", "]").formula("Query")
	a.wide("procedure", "]").formula("Argument 1").shot("kinds", "g enter")
}

func TestGoldenNewSteps(t *testing.T) {
	a := newAlbum(t, "new-steps", nil).open("sales.csv")
	begin := func(recipe string) album {
		a.keys("n").answer(recipe)
		return a
	}
	a.wide("menu", "n").shot("add a table", "esc A").keys("esc")
	begin("Joiner").shot("join: first table", "").reply("join: second table", "").reply("join: key", "items").reply("join", "")
	begin("Lookup").answer("sales.csv", "items")
	a.shot("lookup: key", "").reply("lookup", "")
	begin("Union").answer("sales.csv")
	a.reply("union", "items")
	begin("Normalizer").reply("unpivot: columns", "items").tick("name", "kind")
	a.shot("unpivot", "")
	begin("SQL").shot("sql: tables", "").shot("sql: query", "2").keys("esc")
	begin("Stored Procedure").shot("call: rows", "")
}

func TestGoldenNewStages(t *testing.T) {
	a := newAlbum(t, "new-stages", nil).open("sales.csv")
	begin := func(recipe string) album {
		a.keys("n").answer(recipe, "sales.csv")
		return a
	}
	begin("Expression").shot("compute: name", "").reply("compute: expression", "twice").reply("compute", "table.amount * 2")
	begin("Filter").shot("filter: condition", "").reply("filter", "amount > 8")
	begin("Sorter").shot("sort: columns", "").tick("amount")
	begin("Aggregator").shot("summarize: groups", "").tick("region")
	a.shot("summarize: columns", "").tick("amount")
	a.shot("summarize", "")
	begin("Pivot").shot("pivot: key", "").reply("pivot: value", "year of").reply("pivot: summary", "amount")
	a.reply("pivot: rows", "Sum").tick("region")
	a.shot("pivot", "")
	begin("Rank").shot("rank: column", "").reply("rank: count", "amount").reply("rank: groups", "1").tick("region")
	a.shot("rank", "")
	begin("Router").shot("route: name", "").reply("route: condition", "big").reply("route", "result.amount > 15")
	begin("Sequence").shot("number", "")
	begin("Update Strategy").shot("change: table", "").reply("change: keys", "ledger").tick("sale_id")
	a.shot("change: strategy", "").reply("change", "DD_INSERT")
}

func TestGoldenSaveDialogs(t *testing.T) {
	a := newAlbum(t, "saving", story.Files{
		"orders.csv": ordersCSV, "tidy.yaml": tidyStep, "stale.yaml": withMissing(staleStep),
		"missing.yaml": withMissing(tidyStep), "broken.yaml": brokenStep, "unsafe.yaml": unsafeStep,
	})
	a.open("stale.yaml").shot("stale columns", "ctrl+s").wide("stale columns", "")
	a.open("missing.yaml").shot("missing columns", "ctrl+s")
	a.open("broken.yaml").shot("problems", "ctrl+s")
	a.open("unsafe.yaml").shot("unsafe SQL", "ctrl+s")
	a.open("tidy.yaml").shot("unsaved changes", "s q").shot("saved", "c ctrl+s").keys("W").answer("stale.yaml")
	a.shot("file exists", "").Write("tidy.yaml", tidyStep+"# a later change\n")
	a.shot("changed on disk", "esc s ctrl+s").Close()

	drafts := memory.Folder(a.Options.StateDir)
	for _, draft := range drafts.Drafts(a.Dir) {
		draft.Written = time.Date(2026, time.March, 1, 9, 30, 0, 0, time.Local)
		if err := drafts.Keep(draft); err != nil {
			t.Fatal(err)
		}
	}
	a.open("tidy.yaml").shot("unsaved edits found", "")
}

func TestGoldenSaveAs(t *testing.T) {
	a := newAlbum(t, "save-as", nil)
	// The dialog names the folder, so a temporary one will not do. Nothing is written to this one.
	a.Options.Dir, a.Options.Confine = "/no/such/folder", ""
	a.open("").answer("New empty").keys("esc")
	a.shot("save as", "W").reply("save as, in another folder", "in/new.yaml")
}

func TestGoldenUnfinishedSaves(t *testing.T) {
	a := newAlbum(t, "unfinished-saves", story.Files{"orders.csv": ordersCSV, "tidy.yaml": tidyStep}).open("tidy.yaml")
	a.Held = true
	a.shot("waiting for the save", "s ctrl+s q").keys("esc")
	a.Held = false
	a.Settle()
	// The message names the file, so a temporary folder will not do. This one can hold no file.
	a.Options.Dir, a.Options.Confine = "/dev/null", ""
	a.open("").answer("New empty").keys("esc W")
	a.answer("new.yaml")
	a.shot("cannot save", "s")
}

func TestGoldenRunDialogs(t *testing.T) {
	a := newAlbum(t, "running", story.Files{"mine.csv": "mine\n"}).open("sales.csv")
	a.shot("target", "R").reply("replace the target", "mine.csv").shot("finished", "r")
}
