package runner_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"weft/engine/datafile"
	"weft/runner"
)

var shopSales = files{"s.csv": "shop,n\nnorth,1\nsouth,2\nnorth,3\n", "bad.csv": "v\n1\nx\n"}

// expectSheets takes each sheet's name and rows, in the workbook's order.
func (s *site) expectSheets(workbook string, want ...string) {
	s.t.Helper()
	var got []string
	for _, sheet := range datafile.SheetsOf(filepath.Join(s.dir, workbook)) {
		got = append(got, sheet+": "+s.previewed("{source: "+workbook+", source_options: {sheet: '"+sheet+"'}}"))
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		s.t.Errorf("%s holds\n  %q\nwant\n  %q", workbook, got, want)
	}
}

func (s *site) previewed(flow string) string {
	s.t.Helper()
	result, err := s.Preview(s.t.Context(), parse(s.t, flow), runner.PreviewRequest{})
	if err != nil {
		return err.Error()
	}
	return spell(result)
}

func TestStepsMakeOneReportThatRunsAgain(t *testing.T) {
	const flow = `steps:
- {source: s.csv, target: r.xlsx, target_options: {sheet: all}}
- {source: r.xlsx, source_options: {sheet: ALL}, source_where: table.n > 1, target: r.xlsx, target_options: {sheet: large}}
- {source: s.csv, source_where: table.n == 1, target: r.xlsx}
- {source: r.xlsx, source_options: {sheet: large}}`
	onEachEngine(t, shopSales, func(t *testing.T, s *site) {
		for range 2 {
			if got := s.previewed(flow); got != "shop,n; south,2; north,3" {
				t.Errorf("the preview gave %s", got)
			}
			if written := s.run(flow).Steps[1].Written[0]; written.Place() != "r.xlsx[large]" {
				t.Errorf("the report names %s", written.Place())
			}
			s.expectSheets("r.xlsx", "all: shop,n; north,1; south,2; north,3", "large: shop,n; south,2; north,3", "Sheet1: shop,n; north,1")
		}
	})
}

func TestPassesAndRoutesWriteSheetsOfOneWorkbook(t *testing.T) {
	s := newSite(t, "", shopSales)
	const passes = `{source: s.csv, for_each: {shop: [north, south]}, source_where: "table.shop == '{shop}'", target: p.xlsx`
	for range 2 {
		s.run(passes + `, target_options: {sheet: "{shop}"}}`)
		s.expectSheets("p.xlsx", "north: shop,n; north,1; north,3", "south: shop,n; south,2")
		s.run(`{source: s.csv, routes: [{name: small, where: result.n == 1, target: r.xlsx}], default_target: r.xlsx,
			expect: [{each: result.n < 3, on_fail: reject}], reject_target: r.xlsx}`)
		s.expectSheets("r.xlsx", "small: shop,n; north,1", "default: shop,n; south,2", "rejects: shop,n,reject_reason; north,3,fails result.n < 3")
	}
	s.run(`steps: [{source: bad.csv, target: b.xlsx}, {source: s.csv, routes: [{name: small, where: result.n == 1, target: b.xlsx}]}]`)
	s.expectSheets("b.xlsx", "Sheet1: v; 1; x", "small: shop,n; north,1")
	_, err := s.tryRun(passes + `, target_options: {sheet: one}}`)
	expectError(t, err, "would overwrite p.xlsx[one] twice. Give each its own sheet")
	_, err = s.tryRun(`{source: s.csv, for_each: {v: [a, A]}, target: p.xlsx, target_options: {sheet: "{v}"}}`)
	expectError(t, err, "twice")
	_, err = s.tryRun(`{source: s.csv, for_each: {v: [a, a/b]}, target: p.xlsx, target_options: {sheet: "{v}"}}`)
	expectError(t, err, `sheet "a/b" cannot be used`)

	before := s.text("p.xlsx")
	_, err = s.tryRun(`{source: s.csv, for_each: {v: ["1", "40000"]}, target: p.xlsx, target_options: {sheet: "{v}"},
		target_columns: [{target: t, expression: "func.rpad('x', {v}, 'x')"}]}`)
	expectError(t, err, "too long for a cell")
	if entries, _ := os.ReadDir(s.dir); s.text("p.xlsx") != before || len(entries) != 5 {
		t.Errorf("a pass that failed changed the workbook, or left some of %v", entries)
	}
}

func TestOnlyTheSheetThatIsReadIsAStepsOwnSource(t *testing.T) {
	s := newSite(t, "", shopSales)
	s.run(`{source: bad.csv, target: r.xlsx, target_options: {sheet: raw}}`)
	const lossy = `{source: r.xlsx, target_columns: [{source: v, target: v, dtype: integer}], target: r.xlsx`
	s.run(lossy + `, target_options: {sheet: clean}}`)
	s.run(lossy + `, target_options: {sheet: clean}, source_options: {sheet: raw}}`)
	s.run(lossy + `, target_options: {sheet: clean}, source_options: {sheet: "*"}}`)
	_, err := s.tryRun(lossy + `, target_options: {sheet: RAW}}`)
	expectError(t, err, "would overwrite its own source, r.xlsx[RAW]")
	s.expectSheets("r.xlsx", "raw: v; 1; x", "clean: v; 1; ∅")
}

func TestTargetsAreSheets(t *testing.T) {
	s := newSite(t, "", shopSales)
	s.run(`{source: s.csv, target: r.xlsx, target_options: {sheet: a}}`)
	targets, err := s.Targets(t.Context(), parse(t, `{source: s.csv, for_each: {v: [A, b]}, target: r.xlsx, target_options: {sheet: "{v}"}}`), "")
	if err != nil || len(targets) != 2 || !targets[0].Replaced || targets[1].Replaced || targets[1].Name != "r.xlsx[b]" {
		t.Errorf("the targets are %+v, %v", targets, err)
	}
	const appended = `steps:
- {source: bad.csv, target: r.xlsx, write: append, target_options: {sheet: log}}
- {source: r.xlsx, source_options: {sheet: log}, target: log.csv}`
	s.run(appended)
	s.expect("log.csv", "v; 1; x")
}

func TestAnOpenWorkbookStopsTheRunBeforeItsFirstStep(t *testing.T) {
	const flow = `steps: [{source: s.csv, target: first.csv}, {source: s.csv, target: r.xlsx}]`
	for lock, program := range map[string]string{"~$r.xlsx": "Excel", ".~lock.r.xlsx#": "LibreOffice"} {
		s := newSite(t, "", shopSales)
		s.run(`{source: bad.csv, target: r.xlsx}`)
		s.put(lock, "")
		_, err := s.tryRun(flow)
		expectError(t, err, "r.xlsx: it is open in "+program)
		s.expect("first.csv", "absent")
		s.expect("r.xlsx", "v; 1; x")
		if got := s.previewed(flow); !strings.HasPrefix(got, "shop,n; north") {
			t.Errorf("the preview gave %s", got)
		}
	}
}
