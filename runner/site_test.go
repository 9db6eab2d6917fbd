package runner_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"weft/engine/datafile"
	"weft/engine/enginetest"
	"weft/model"
	"weft/runner"
)

func TestMain(m *testing.M) {
	if os.Getenv(childDir) != "" {
		runAsChild()
	}
	enginetest.Main(m)
}

// files maps names to contents.
type files = map[string]string

// site is a folder and an empty database.
type site struct {
	*runner.Runner
	t        *testing.T
	dir, url string
}

func newSite(t *testing.T, url string, given files) *site {
	t.Helper()
	return connectedSite(t, url, given)
}

func connectedSite(t *testing.T, url string, given files, connections ...runner.Connection) *site {
	t.Helper()
	s := &site{t: t, dir: t.TempDir(), url: url}
	for name, content := range given {
		s.put(name, content)
	}
	var err error
	if s.Runner, err = runner.New(runner.Options{DB: url, Dir: s.dir, Connections: connections}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func onEachEngine(t *testing.T, given files, test func(t *testing.T, s *site)) {
	t.Helper()
	enginetest.Each(t, func(t *testing.T, url string) { test(t, newSite(t, url, given)) })
}

func (s *site) put(name, content string) {
	s.t.Helper()
	if err := os.MkdirAll(filepath.Dir(filepath.Join(s.dir, name)), 0o777); err != nil {
		s.t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) text(name string) string {
	s.t.Helper()
	content, err := os.ReadFile(filepath.Join(s.dir, name))
	if err != nil {
		s.t.Fatal(err)
	}
	return string(content)
}

func parse(t testing.TB, text string) model.Workflow {
	t.Helper()
	document, err := model.Parse([]byte(text))
	if err != nil || len(document.Problems) > 0 {
		t.Fatal(err, document)
	}
	return document.Workflow
}

func (s *site) tryRun(text string) (runner.RunReport, error) {
	return s.Run(s.t.Context(), parse(s.t, text), runner.RunRequest{})
}

func (s *site) run(text string) runner.RunReport {
	s.t.Helper()
	report, err := s.tryRun(text)
	if err != nil {
		s.t.Fatal(err)
	}
	return report
}

// lines spells a result compactly: cells apart by commas, rows by semicolons, NULL as ∅.
func lines(columns []model.Column, rows []model.Row) []string {
	all := []string{strings.Join(model.ColumnNames(columns), ",")}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if cells[i] = cell.Text; cell.Null {
				cells[i] = "∅"
			}
		}
		all = append(all, strings.Join(cells, ","))
	}
	return all
}

func spell(result runner.Result) string {
	return strings.Join(lines(result.Columns, result.Rows), "; ")
}

// holds returns a file's rows in order, or a table's sorted.
func (s *site) holds(name string) string {
	s.t.Helper()
	result, err := s.Preview(s.t.Context(), model.Workflow{Steps: []model.Step{{Source: name}}}, runner.PreviewRequest{})
	if err != nil {
		return "absent"
	}
	all := lines(result.Columns, result.Rows)
	if !datafile.IsFile(name) {
		slices.Sort(all[1:])
	}
	return strings.Join(all, "; ")
}

func (s *site) expect(name, want string) {
	s.t.Helper()
	if got := s.holds(name); got != want {
		s.t.Errorf("%s holds\n  %s\nwant\n  %s", name, got, want)
	}
}

func expectError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("error = %v, want one that says %q", err, words)
	}
}

func lostIn(report runner.RunReport) map[string]int64 {
	lost := map[string]int64{}
	for _, step := range report.Steps {
		for _, loss := range step.Lost {
			lost[loss.Column] += loss.Count
		}
	}
	return lost
}

// scenario is a workflow with what it must give on every engine.
type scenario struct {
	name string
	// before is run first, to make the tables that flow meets.
	before, flow string
	// rows are those of the last step's preview. Without them, flow is run.
	rows string
	// holds has each target's rows after the run.
	holds files
	lost  map[string]int64
	fails string
}

func play(t *testing.T, given files, scenarios []scenario) {
	t.Helper()
	for _, c := range scenarios {
		t.Run(c.name, func(t *testing.T) { onEachEngine(t, given, c.play) })
	}
}

func (c scenario) play(t *testing.T, s *site) {
	if c.before != "" {
		s.run(c.before)
	}
	if c.rows != "" {
		result, err := s.Preview(t.Context(), parse(t, c.flow), runner.PreviewRequest{})
		if got := spell(result); err != nil || got != c.rows {
			t.Errorf("the preview gave %v\n  %s\nwant\n  %s", err, got, c.rows)
		}
		return
	}
	report, err := s.tryRun(c.flow)
	if c.fails != "" {
		expectError(t, err, c.fails)
	} else if err != nil {
		t.Fatal(err)
	}
	if lost := lostIn(report); !maps.Equal(lost, c.lost) {
		t.Errorf("lost %v, want %v", lost, c.lost)
	}
	for name, want := range c.holds {
		s.expect(name, want)
	}
}
