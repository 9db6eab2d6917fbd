package datafile_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"weft/engine"
	"weft/engine/datafile"
	"weft/model"
	"weft/sqlgen/dialect"
)

// traced selects from a table's first column, as v, and from all its origins, under their own names.
func (d *desk) traced(table *datafile.Table, items, rest string) string {
	d.Helper()
	var picks []datafile.Pick
	for _, origin := range []model.Origin{
		model.OriginFileName, model.OriginPath, model.OriginTabName, model.OriginLastModified, model.OriginRowNumber, model.OriginPart,
	} {
		if strings.Contains(items+rest, string(origin)) {
			picks = append(picks, datafile.Pick{Origin: origin, As: string(origin)})
		}
	}
	from := dialect.DuckDB.SQL(table.Select(append(picks, datafile.Pick{As: "v"}), "place"))
	query := fmt.Sprintf("SELECT concat_ws('|', %s) FROM (%s) %s", items, from, rest)
	rows, err := engine.Rows(d.Context(), d.duck, query)
	d.must(err)
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = row[0].Text
	}
	return strings.Join(lines, " / ")
}

func TestOriginsInEveryFormat(t *testing.T) {
	d := newDesk(t)
	for name, put := range map[string]func(d *desk, a, b, c string){
		"plain.csv": func(d *desk, a, b, c string) {
			d.put(a, "weft_part,file_index\n5,x\n6,y\n")
			d.put(b, "weft_part,file_index\n7,x\n")
			d.put(c, "weft_part,file_index\n8,x\n9,y\n")
		},
		"rewritten.csv": func(d *desk, a, b, c string) {
			d.put(a, "Report\n\nname;n\n5;1\n\n6;2\nTotal;3\n")
			d.put("m/ab.rewritten.csv", "")
			d.put(b, "name,n\n7,1\n")
			d.put(c, "n,name\n1,8\n2,9\n")
		},
		"x.jsonl": func(d *desk, a, b, c string) {
			d.put(a, `{"n": 5}`+"\n"+`{"n": 6}`)
			d.put(b, `{"n": 7}`)
			d.put(c, `{"n": 8}`+"\n"+`{"n": 9}`)
		},
		"alike.parquet": func(d *desk, a, b, c string) {
			d.putParquet(a, "SELECT unnest([5, 6]) AS weft_part", "")
			d.putParquet(b, "SELECT 7 AS weft_part", "")
			d.putParquet(c, "SELECT unnest([8, 9]) AS weft_part", "")
		},
		"unlike.parquet": func(d *desk, a, b, c string) {
			d.putParquet(a, "SELECT unnest([5, 6]) AS n", "")
			d.putParquet(b, "SELECT 7::bigint AS n", "")
			d.putParquet(c, "SELECT unnest([8, 9]) AS n", "")
		},
	} {
		d.run(name, func(d *desk) {
			d.must(os.Mkdir(d.path("m"), 0o777))
			put(d, "m/a."+name, "m/b."+name, "m/c'."+name)
			table := d.open(d.source("m/*."+name, ""), datafile.Exact)
			d.equal("numbers", d.traced(table, "place, part, source_row_number, v", ""), "1|1|1|5 / 2|1|2|6 / 3|2|1|7 / 4|3|1|8 / 5|3|2|9")
			d.equal("under a filter", d.traced(table, "source_row_number", "WHERE v = 9"), "2")
			d.equal("names", d.traced(table, "file_name, path, tab_name", "WHERE v = 8"), "c'."+name+"|m/c'."+name)
			d.must(os.Chtimes(d.path("m/b."+name), time.Time{}, time.Date(2026, 3, 1, 9, 30, 5, 9e8, time.FixedZone("", 3600))))
			table = d.open(d.source("m/*."+name, ""), datafile.Exact)
			d.equal("time", d.traced(table, "last_modified", "WHERE v = 7"), "2026-03-01 08:30:05")
			alone := d.open(d.source("./m/a."+name, ""), datafile.Exact)
			d.equal("one file", d.traced(alone, "path, part, source_row_number", "WHERE v = 6"), "m/a."+name+"|1|2")
		})
	}
}

func TestOriginsOfNullsAndOfFilesWithoutRows(t *testing.T) {
	d := newDesk(t)
	d.put("a.csv", "n\n$5\n\n$6\n")
	d.put("b.csv", "n\n")
	d.put("c.csv", "n\n\n$7\n")
	table := d.open(d.source("*.csv", ""), datafile.Exact)
	d.equal("rows", d.traced(table, "file_name, source_row_number, v", ""), "a.csv|1|5 / a.csv|2 / a.csv|3|6 / c.csv|1 / c.csv|2|7")
}

func TestOriginsOfLargeFiles(t *testing.T) {
	d := newDesk(t)
	d.putLarge("1", "2,1,\"two\nlines\"\n")
	d.put("in2.csv", d.content("in.csv"))
	src := d.source("in*.csv", savedAs("bigint"))
	check := func(table *datafile.Table) {
		d.Helper()
		d.equal("names alone", d.traced(table, "file_name, part", "WHERE v = 2"), "in.csv|1 / in2.csv|2")
		d.equal("late rows", d.traced(table, "file_name, source_row_number, place", "WHERE v = 2"), "in.csv|3001|3001 / in2.csv|3001|6003")
	}
	d.equal("sampled", d.traced(d.open(src, datafile.Sample), "file_name, source_row_number", "OFFSET 999"), "in.csv|1000")
	trusted := d.open(src, datafile.Trusting)
	d.equal("unverified", trusted.Unverified, true)
	check(trusted)
	d.must(d.open(src, datafile.Exact).Keep(d.Context(), d.duck))
	kept := d.open(src, datafile.Exact)
	d.equal("kept", kept.ReadsInGroups(), true)
	check(kept)
}

func TestAStandInHasTheNameOfItsFile(t *testing.T) {
	d := newDesk(t)
	d.put("m/a.csv", "n\n1\n")
	d.put("elsewhere/copy.csv", "n\n2\n")
	src := d.source("m/*.csv", "")
	src.StandIns = []datafile.StandIn{{For: d.path("m/b.csv"), Path: d.path("elsewhere/copy.csv")}}
	d.equal("paths", d.traced(d.open(src, datafile.Exact), "path, v", ""), "m/a.csv|1 / m/b.csv|2")
}
