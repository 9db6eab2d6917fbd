package runner_test

import (
	"fmt"
	"testing"

	"weft/engine/enginetest"
	"weft/model"
	"weft/model/edit"
	"weft/runner"
)

const cities = `n,city,day
1,Zürich,2026-01-02
2,,2026-01-02
3,"",
4,ZÜRICH,2026-03-04
5,Zürich,2026-01-02
6,50%_o'k {x},2026-05-06
7,,2026-01-02
8,Zürich,2026-03-04
`

func TestFrequenciesCountEveryValue(t *testing.T) {
	onEachEngine(t, files{"c.csv": cities}, func(t *testing.T, s *site) {
		for want, request := range map[string]runner.FrequencyRequest{
			"5 values, 8 rows: {{Zürich false} 3} {{ true} 2} {{ false} 1}": {Column: "city", Limit: 3},
			"2 values, 4 rows: {{ZÜRICH false} 1}":                          {Column: "city", Holding: "üR", Order: runner.RarestFirst, Limit: 1},
			"1 values, 1 rows: {{50%_o'k {x} false} 1}":                     {Column: "city", Holding: "%_o'k {x}", Limit: 9},
			"3 values, 7 rows: {{2026-01-02 false} 4} {{2026-03-04 false} 2}": {
				Column: "day", Holding: "-0", Order: runner.ByValue, Limit: 2,
			},
		} {
			found, err := s.Frequencies(t.Context(), parse(t, "source: c.csv"), request)
			tallies := fmt.Sprint(found.Tallies)
			if got := fmt.Sprintf("%d values, %d rows: %s", found.Values, found.Rows, tallies[1:len(tallies)-1]); err != nil || got != want {
				t.Errorf("got %s (%v), want %s", got, err, want)
			}
		}
	})
}

func TestAFilterOfSeveralValuesTakesNullAsOne(t *testing.T) {
	onEachEngine(t, files{"c.csv": cities}, func(t *testing.T, s *site) {
		city, day := model.Column{Name: "city", Type: model.Of(model.Text)}, model.Column{Name: "day", Type: model.Of(model.Date)}
		null, zurich := model.Cell{Null: true}, model.Cell{Text: "Zürich"}
		for want, filter := range map[string]edit.Filter{
			"n; 1; 2; 5; 7; 8": {Column: city, Values: []model.Cell{zurich, null}, Keep: true},
			"n; 3; 4; 6":       {Column: city, Values: []model.Cell{zurich, null}},
			"n; 2; 4; 6; 7":    {Column: city, Values: []model.Cell{zurich, {}}},
			"n; 4; 6; 8":       {Column: day, Values: []model.Cell{{Text: "2026-03-04"}, {Text: "2026-05-06"}}, Keep: true},
		} {
			step, condition := edit.AddFilter(model.Step{Source: "c.csv"}, filter)
			result, err := s.Preview(t.Context(), model.Workflow{Steps: []model.Step{step}}, runner.PreviewRequest{Column: "n"})
			if err != nil || spell(result) != want {
				t.Errorf("%s gives %s (%v), want %s", condition, spell(result), err, want)
			}
		}
	})
}

func TestASearchGivesTheRowsAroundItsMatch(t *testing.T) {
	const descending = "{source: c.csv, limit_target_start: 1, target_columns: [{target: n, source: n, sort: desc}, {target: c, source: city}]}"
	onEachEngine(t, files{"c.csv": cities}, func(t *testing.T, s *site) {
		for _, c := range []struct {
			workflow string
			request  runner.SearchRequest
			want     string
		}{
			{"source: c.csv", runner.SearchRequest{Text: "zür", From: 1}, "row 3 ZÜRICH"},
			{"source: c.csv", runner.SearchRequest{Text: "03-0", From: 7, Backward: true}, "row 3 2026-03-04"},
			{"source: c.csv", runner.SearchRequest{Text: "%", From: 6}, "row 5 50%_o'k {x}, wrapped"},
			{"source: c.csv", runner.SearchRequest{Text: "null"}, "none"},
			{descending, runner.SearchRequest{Text: "zür", Backward: true}, "row 6 Zürich, wrapped"},
		} {
			c.request.Rows.Limit = 2
			found, err := s.Search(t.Context(), parse(t, c.workflow), c.request)
			got := "none"
			if found.Matches {
				got = fmt.Sprintf("row %d %s", found.Offset+found.Row, found.Rows[found.Row][found.Column].Text)
			}
			if found.Wrapped {
				got += ", wrapped"
			}
			if err != nil || got != c.want || found.Steady {
				t.Errorf("%+v gives %s (%v), want %s", c.request, got, err, c.want)
			}
		}
		if count, err := s.Count(t.Context(), parse(t, descending), runner.PreviewRequest{}); err != nil || count != 7 {
			t.Errorf("the count is %d (%v)", count, err)
		}
	})
}

func TestASearchSortsRowsThatComeInAnyOrder(t *testing.T) {
	onEachEngine(t, nil, func(t *testing.T, s *site) {
		enginetest.Exec(t, s.url, "CREATE TABLE ten (n integer)", "INSERT INTO ten VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)")
		const digits = "SELECT a.n + 10 * b.n + 100 * c.n + 1000 * d.n AS n FROM ten a, ten b, ten c, ten d"
		shuffled := model.Workflow{Steps: []model.Step{{Kind: model.SQL, SQL: digits + " ORDER BY random() LIMIT 10000"}}}
		found, err := s.Search(t.Context(), shuffled, runner.SearchRequest{Rows: runner.PreviewRequest{Limit: 4}, Text: "7654"})
		if err != nil || !found.Matches || found.Rows[found.Row][0].Text != "7654" {
			t.Fatalf("found %+v (%v)", found, err)
		}
		if found.Steady && spell(found.Result) != "n; 7652; 7653; 7654; 7655" {
			t.Errorf("the rows around it are %s", spell(found.Result))
		}
	})
}
