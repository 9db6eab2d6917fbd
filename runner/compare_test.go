package runner_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/model"
	"weft/runner"
)

var versions = files{
	"a.csv":       "id,amt,who\n1,10.00,x\n2,5.00,y\n3,7.00,\n10,1.00,\n,2.00,n\n",
	"b.csv":       "Who,ID,amt\nx,1,10.0\nz,2,6\nw,4,1\nv,10,1\nm,,2\n",
	"twice.csv":   "id,amt,who\n1,1,x\n7,1,x\n7,2,y\n",
	"header.csv":  "id,amt,who\n",
	"wider.csv":   "id,amt,note\n1,10,\n2,5,late\n",
	"narrow.csv":  "id,amt\n1,10\n2,5\n",
	"blank.csv":   "id,amt,note\n1,10,\n2,5,\n",
	"codes.csv":   "id,amt\n1,10\n2,5\nA7,3\n",
	"prices.csv":  "id,amt\n1,1.5\n2,2.25\n",
	"asked.csv":   "id,amt\n1,1.5\n2,on request\n",
	"days.csv":    "id,at,n\n1,2026-01-01,1\n2,2026-01-02,2\n",
	"moments.csv": "id,at,n\n1,2026-01-01 00:00:00,1.0\n2,2026-01-02 09:30:00,2.5\n",
	"named1.csv":  "column,after\nk,1\n",
	"named2.csv":  "column,after\nk,2\n",
	"old.jsonl":   `{"id":1,"doc":{"a":[1]}}` + "\n" + `{"id":2,"doc":{"a":[1]}}`,
	"new.jsonl":   `{"id":1,"doc":{"a": [1]}}` + "\n" + `{"id":2,"doc":{"a":[2]}}`,
	"marked.csv":  "id,amt\n1,10\n2,5\n3,6\n4,7\n5,NA\n",
	"emptied.csv": "id,amt\n1,10\n2,5\n3,6\n4,7\n5,\n",
}

func comparing(before, after, more string) string {
	return fmt.Sprintf(`{kind: compare, keys: [id], sources: [{source: %s}, {source: %s}], %s}`, before, after, more)
}

const changeHeader = "id,change,column,before,after"

func TestCompare(t *testing.T) {
	play(t, versions, []scenario{
		{
			name: "cells in key and column order", flow: comparing("a.csv", "b.csv", ""),
			rows: changeHeader + "; 2,changed,amt,5.00,6.0; 2,changed,who,y,z; 3,removed,∅,∅,∅; 4,added,∅,∅,∅; 10,changed,who,∅,v; ∅,changed,who,n,m",
		},
		{name: "no difference", flow: comparing("a.csv", "a.csv", ""), rows: changeHeader},
		{name: "a repeated key before", flow: comparing("twice.csv", "a.csv", "target: out.csv"), fails: "twice.csv has more than one row for the key id = 7"},
		{name: "a repeated key after nothing", flow: comparing("header.csv", "twice.csv", "target: out.csv"), fails: "the key id = 7"},
		{name: "a header alone", flow: comparing("header.csv", "wider.csv", ""), rows: changeHeader + "; 1,added,∅,∅,∅; 2,added,∅,∅,∅"},
		{name: "a column of one side", flow: comparing("narrow.csv", "wider.csv", ""), rows: changeHeader + "; 2,changed,note,∅,late"},
		{name: "ids that one file has as text", flow: comparing("narrow.csv", "codes.csv", ""), rows: changeHeader + "; A7,added,∅,∅,∅"},
		{name: "numbers that one file has as text", flow: comparing("prices.csv", "asked.csv", ""), rows: changeHeader + "; 2,changed,amt,2.25,on request"},
		{
			name: "dates meet timestamps", flow: comparing("days.csv", "moments.csv", ""),
			rows: changeHeader + "; 2,changed,at,2026-01-02,2026-01-02 09:30:00; 2,changed,n,2,2.5",
		},
		{name: "json", flow: comparing("old.jsonl", "new.jsonl", ""), rows: changeHeader + `; 2,changed,doc,{"a":[1]},{"a":[2]}`},
		{
			name: "a key named like a column of the result", flow: `{kind: compare, keys: column, sources: [{source: named1.csv}, {source: named2.csv}]}`,
			rows: "column (#2),change,column,before,after; k,changed,after,1,2",
		},
		{
			name: "every column is a key", flow: `{kind: compare, keys: [amt, id], sources: [{source: narrow.csv}, {source: prices.csv}]}`,
			rows: "amt,id,change,column,before,after; 1.50,1,added,∅,∅,∅; 2.25,2,added,∅,∅,∅; 5.00,2,removed,∅,∅,∅; 10.00,1,removed,∅,∅,∅",
		},
		{
			name: "each table has its own filter and rows",
			flow: `{kind: compare, keys: n, sources: [
				{source: twice.csv, source_where: table.amt == 1, target_columns: [{target: n, source: id}, {target: who, source: who}]},
				{source: b.csv, source_where: table.id < 2, target_columns: [{target: n, source: id}, {target: who, source: who, clean: [upper]}]}]}`,
			rows: "n,change,column,before,after; 1,changed,who,x,X; 7,removed,∅,∅,∅",
		},
		{
			name: "the result is mapped like any other",
			flow: comparing("a.csv", "b.csv", `source_where: "table.change != 'added'", aggregate: true, target: counts,
				target_columns: [{target: change, source: change}, {target: n, agg: count_null}]`),
			holds: files{"counts": "change,n; changed,4; removed,1"},
		},
		{
			name: "a table against a file", before: `{source: narrow.csv, target: kept}`, flow: comparing("kept", "codes.csv", ""),
			rows: changeHeader + "; A7,added,∅,∅,∅",
		},
		{
			name: "lost values are counted", flow: comparing("marked.csv", "emptied.csv", "target: out.csv"),
			lost: map[string]int64{"amt": 1}, holds: files{"out.csv": changeHeader},
		},
		{name: "no keys", flow: `{kind: compare, target: o.csv, sources: [{source: a.csv}, {source: b.csv}]}`, fails: "needs keys"},
		{name: "a key that one lacks", flow: comparing("a.csv", "named1.csv", "target: o.csv"), fails: "the key id is not a column of named1.csv"},
		{name: "one table", flow: `{kind: compare, keys: id, target: o.csv, sources: [{source: a.csv}]}`, fails: "needs two tables"},
		{name: "a join's settings", flow: comparing("a.csv", "b.csv, join_type: left", "target: o.csv"), fails: "take no join_type"},
	})
}

func TestCompareTakesTheWidestTables(t *testing.T) {
	onEachEngine(t, nil, func(t *testing.T, s *site) {
		last := model.MaxColumns/enginetest.Stride(s.url) - 1
		names := []string{"id"}
		values := []string{"1"}
		for i := 1; i <= last; i++ {
			names = append(names, fmt.Sprint("c", i))
			values = append(values, fmt.Sprint(i))
		}
		header := strings.Join(names, ",") + "\n"
		s.put("a.csv", header+strings.Join(values, ",")+"\n2"+strings.Repeat(",1", last)+"\n")
		values[1], values[last] = "0", "0"
		s.put("b.csv", header+strings.Join(values, ",")+"\n")
		changes := fmt.Sprintf("; 1,changed,c1,1,0; 1,changed,c%d,%[1]d,0; 2,removed,∅,∅,∅", last)
		scenario{flow: comparing("a.csv", "b.csv", ""), rows: changeHeader + changes}.play(t, s)
	})
}

func TestDiffHidesNoDifference(t *testing.T) {
	onEachEngine(t, versions, func(t *testing.T, s *site) {
		for _, c := range []struct {
			before, after, rows string
			differ              bool
		}{
			{"a.csv", "a.csv", "", false},
			{"marked.csv", "marked.csv", "", false},
			{"narrow.csv", "blank.csv", "", true},
			{"marked.csv", "emptied.csv", "; 5,changed,amt,NA,∅", true},
		} {
			found, err := s.Diff(t.Context(), runner.DiffRequest{Before: c.before, After: c.after, Keys: []string{"id"}})
			if got := spell(found.Result); err != nil || found.Differ != c.differ || got != changeHeader+c.rows {
				t.Errorf("%s and %s: differ = %t, %s, %v", c.before, c.after, found.Differ, got, err)
			}
		}
	})
}

func TestDiffPairsByThePrimaryKey(t *testing.T) {
	onEachEngine(t, versions, func(t *testing.T, s *site) {
		_, err := s.Diff(t.Context(), runner.DiffRequest{Before: "a.csv", After: "b.csv"})
		if _, ok := errors.AsType[*runner.NoKeysError](err); !ok {
			t.Errorf("two files without keys gave %v", err)
		}
		if enginetest.IsTrino(s.url) {
			return
		}
		enginetest.Exec(t, s.url, "CREATE TABLE kept (id integer PRIMARY KEY, amt numeric(9,3))")
		enginetest.Exec(t, s.url, "INSERT INTO kept VALUES (1, 10), (2, 5.001)")
		found, err := s.Diff(t.Context(), runner.DiffRequest{Before: "narrow.csv", After: "kept"})
		if got := spell(found.Result); err != nil || got != changeHeader+"; 2,changed,amt,5,5.001" {
			t.Errorf("got %s, %v", got, err)
		}
	})
}

func TestCheckWarnsOfAColumnThatOneComparedTableLacks(t *testing.T) {
	onEachEngine(t, versions, func(t *testing.T, s *site) {
		report, err := s.Check(t.Context(), parse(t, comparing("blank.csv", "narrow.csv", "")))
		isWarning := func(p model.Problem) bool { return p.Code == model.UnpairedColumn && p.Column == "note" }
		if err != nil || len(report.Problems) != 1 || !slices.ContainsFunc(report.Problems, isWarning) {
			t.Errorf("got %v, %v", report.Problems, err)
		}
		report, err = s.Check(t.Context(), parse(t, comparing("later.csv", "narrow.csv", "")))
		if err != nil || len(report.Problems) > 0 {
			t.Errorf("a file that is not there yet gave %v, %v", report.Problems, err)
		}
	})
}
