package datafile_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"weft/engine"
	"weft/engine/datafile"
	"weft/sqlgen/dialect"
)

const largeRows = 3000

// putLarge writes a file past the size that is always scanned, with late among its last lines.
func (d *desk) putLarge(value, late string) {
	line := "1," + value + "," + strings.Repeat("x", 400) + "\n"
	d.put("in.csv", "id,v,pad\n"+strings.Repeat(line, largeRows)+late+line)
}

func savedAs(dtype string) string {
	return `source_columns: [{source: id, dtype: bigint}, {source: v, dtype: "` + dtype + `"}, {source: pad, dtype: text}]`
}

// lateValue filters on another column, which must not keep v from being checked.
func (d *desk) lateValue(table *datafile.Table, id int) (string, error) {
	query := dialect.DuckDB.SQL(table.Select([]datafile.Pick{{Index: 0, As: "id"}, {Index: 1, As: "v"}}, ""))
	rows, err := engine.Rows(d.Context(), d.duck, fmt.Sprintf("SELECT CAST(v AS text) FROM (%s) WHERE id = %d", query, id))
	return fmt.Sprint(rows), err
}

// A table on trust gives the values and losses of a scan, or fails, even where the odd value's row is filtered out.
func TestTrustingIsExactOrFails(t *testing.T) {
	d := newDesk(t)
	for dtype, values := range map[string][]string{
		"bigint":        {"17", "2.5", "007", "9223372036854775808", "NA"},
		"numeric(18,2)": {"12.50", "1.005", "1e-2", `"1,5"`},
		"date":          {"2024-02-29", "2023-02-29", "02/01/2024"},
		"text":          {"a", `  "d"`, `f"g`},
	} {
		for i, value := range values {
			d.run(dtype+" "+value, func(d *desk) {
				d.putLarge(values[0], "2,"+value+",x\n")
				src := d.source("in.csv", savedAs(dtype))
				trusted := d.open(src, datafile.Trusting)
				d.equal("unverified", trusted.Unverified, true)
				got, err := d.lateValue(trusted, 2)
				if err != nil && i > 0 {
					_, err = d.lateValue(trusted, 3)
					d.equal("fails in a row that is filtered out", err != nil, true)
					return
				}
				d.must(err)
				d.equal("needs a pass", trusted.NeedsPass([]int{0, 1}), false)
				exact := d.open(src, datafile.Exact)
				want, err := d.lateValue(exact, 2)
				d.must(err)
				d.equal("value", got, want)
				d.equal("lost", d.losses(trusted), d.losses(exact))
			})
		}
	}
}

func TestTrustingFailsOnRowsThatMayBeNoData(t *testing.T) {
	d := newDesk(t)
	for _, late := range []string{
		"2,3\n", "2,3,x,y\n", "2,3,\"x\n", "Total,3000,\n", "\"all, in total\",3000,\n", "1,3000,Sub-total\n", ",3000,\n", "ID,v,pad\n",
	} {
		d.run(late, func(d *desk) {
			d.putLarge("1", late)
			table := d.open(d.source("in.csv", savedAs("bigint")), datafile.Trusting)
			_, err := engine.Rows(d.Context(), d.duck, "SELECT count(*) FROM ("+dialect.DuckDB.SQL(table.Select(nil, ""))+")")
			d.equal("failed", err != nil, true)
			d.equal("stream failed", table.Stream(d.Context(), []int{0}, false, io.Discard) != nil, true)
			_, err = table.Losses(d.Context(), d.duck, nil, 0)
			d.equal("confirmed", err == nil, false)
		})
	}
}

func TestAFileThatEndsInATotalIsScannedAtOnce(t *testing.T) {
	d := newDesk(t)
	d.putLarge("1", "")
	d.put("in.csv", d.content("in.csv")+"Total,3001,\n\n")
	d.checkNotes(d.open(d.source("in.csv", savedAs("bigint")), datafile.Guessing).Notes, "left out the total")
}

func TestOnlyAGuessTakesTypesFromTheFirstRows(t *testing.T) {
	d := newDesk(t)
	d.putLarge("1", "2,2.5,x\n")
	src := d.source("in.csv", "source_columns: [{source: id, dtype: bigint}]")
	guess := d.open(src, datafile.Guessing)
	d.equal("guessed", describe(guess), "id bigint, v bigint, pad text")
	_, err := guess.Losses(d.Context(), d.duck, []int{0, 2}, 1)
	d.must(err)
	_, err = guess.Losses(d.Context(), d.duck, []int{1}, 1)
	d.equal("confirmed", err == nil, false)
	d.equal("trusted", describe(d.open(src, datafile.Trusting)), "id bigint, v numeric(18,1), pad text")
}

func TestSampleReadsOnlyTheStart(t *testing.T) {
	d := newDesk(t)
	d.putLarge("1", "2,2.5,x,too many\n")
	table := d.open(d.source("in.csv", ""), datafile.Sample)
	d.equal("partial", table.Partial, true)
	d.equal("columns", describe(table), "id bigint, v bigint, pad text")
	d.equal("rows", strings.Count(d.rows(table), " / ")+1, 1000)
}

func TestKeptTableIsUsedUntilTheFileChanges(t *testing.T) {
	d := newDesk(t)
	d.putLarge("1", "2,NA,x\n")
	src := d.source("in.csv", "")
	first := d.open(src, datafile.Exact)
	d.must(first.Keep(d.Context(), d.duck))
	src.Options, src.Saved = first.Options, first.SourceColumns
	kept := d.open(src, datafile.Sample)
	d.equal("in groups at first", first.ReadsInGroups(), false)
	d.equal("in groups once kept", kept.ReadsInGroups(), true)
	d.equal("same rows", d.rows(kept) == d.rows(first), true)
	d.equal("lost", d.losses(kept), "v 1 NA")

	before, err := os.Stat(src.Path)
	d.must(err)
	d.putLarge("1", "2,42,x\n")
	d.must(os.Chtimes(src.Path, before.ModTime(), before.ModTime()))
	value, err := d.lateValue(d.open(src, datafile.Exact), 2)
	d.must(err)
	d.equal("after a change of the same size and date", value, "[[{42 false}]]")
}

func TestCopiesOfAChangedFileDoNotPileUp(t *testing.T) {
	d, temp := newDesk(t), t.TempDir()
	d.library = datafile.NewLibrary(temp)
	for i := range 5 {
		d.putLarge(fmt.Sprint(i), "")
		d.must(d.open(d.source("in.csv", ""), datafile.Exact).Keep(d.Context(), d.duck))
	}
	for copies, _ := os.ReadDir(temp); len(copies) > 1; copies, _ = os.ReadDir(temp) {
		runtime.GC()
	}
	d.equal("the last", strings.HasPrefix(d.rows(d.open(d.source("in.csv", ""), datafile.Exact)), "1|4|"), true)
}

func TestCancelledScanIsNotRemembered(t *testing.T) {
	d := newDesk(t)
	d.put("in.csv", "a\n1\n")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := d.library.Open(ctx, d.duck, d.source("in.csv", ""), datafile.Exact)
	d.equal("cancelled", errors.Is(err, context.Canceled), true)
	d.check("in.csv", reading{rows: "1"})
}

func BenchmarkReading(b *testing.B) {
	const line = "1204517,31038,17.00,16473.51,0.04,N,1996-03-13,1996-02-12,DELIVER IN PERSON,\"late, again\"\n"
	src := datafile.Source{Path: filepath.Join(b.TempDir(), "in.csv")}
	content := "a,b,c,d,e,f,g,h,i,j\n" + strings.Repeat(line, 200_000)
	if err := os.WriteFile(src.Path, []byte(content), 0o666); err != nil {
		b.Fatal(err)
	}
	open := func(b *testing.B) *datafile.Table {
		table, err := datafile.NewLibrary(b.TempDir()).Open(b.Context(), nil, src, datafile.Exact)
		if err != nil {
			b.Fatal(err)
		}
		return table
	}
	b.Run("scan", func(b *testing.B) {
		for b.SetBytes(int64(len(content))); b.Loop(); {
			open(b)
		}
	})
	b.Run("stream", func(b *testing.B) {
		table := open(b)
		for b.SetBytes(int64(len(content))); b.Loop(); {
			if err := table.Stream(b.Context(), []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, false, io.Discard); err != nil {
				b.Fatal(err)
			}
		}
	})
}
