package datafile_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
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

// checkStream compares a stream with what a scan of the file gives. One that is taken on trust may fail instead.
func (d *desk) checkStream(trusted *datafile.Table, src datafile.Source) {
	// A library of its own leaves the desk's without the scan.
	exact, err := datafile.NewLibrary(d.TempDir()).Open(d.Context(), d.duck, src, datafile.Exact)
	d.must(err)
	want, err := d.lateValue(exact, 2)
	d.must(err)
	for _, table := range []*datafile.Table{trusted, exact} {
		var sent strings.Builder
		if !table.Streams([]int{0, 1}) {
			continue
		} else if err := table.Stream(d.Context(), []int{0, 1}, false, &sent); err != nil {
			d.equal("only trust fails", table.Unverified, true)
			continue
		}
		d.put("sent.csv", sent.String())
		rows, err := engine.Rows(d.Context(), d.duck, fmt.Sprintf(`SELECT CAST(v AS text) FROM read_csv('%s', auto_detect = false, header = false,
			allow_quoted_nulls = false, escape = '"', columns = {id: 'bigint', v: '%s'}) WHERE id = 2`,
			d.source("sent.csv", "").Path, dialect.DuckDB.TypeName(table.Columns[1].Type)))
		d.must(err)
		d.equal("streamed", fmt.Sprint(rows), want)
		d.equal("lost in silence", table.Unverified && d.losses(exact) != "", false)
	}
}

func TestTrustingIsExactOrFails(t *testing.T) {
	d, random := newDesk(t), rand.New(rand.NewPCG(1, 2))
	for dtype, values := range map[string][]string{
		"bigint":        {"17", "", "+5", " 5", "2.5", "1e3", "1_000", "0x10", "007", "-0", "9223372036854775808", "NA"},
		"numeric(18,2)": {"12.50", "1.5", "3", "1.005", ".5", "01.50", "1_0.00", "1e-2", `"1,5"`},
		"float":         {"1.5", "1e3", "nan", "inf", "1e400", "1_0", "9007199254740993", "0.123456789012345678901"},
		"date":          {"2024-02-29", "2023-02-29", "2024/01/02", "2024-1-2", "2024-01-02 10:00", "0000-01-01", "infinity", "epoch"},
		"timestamp":     {"2024-01-02 10:00:00", "2024-01-02T10:00", "2024-01-02 10:00:00 PM", "2024-01-02 24:00:00", "2024-01-02 10:00:00+02", "2024-01-02 10:00:00.1234567"},
		"boolean":       {"true", "FALSE", "yes", "tr"},
		"text":          {"a", " b ", " ", `""`, `" c "`, `  "d"`, ` "e"`, `f"g`},
	} {
		mutant := []byte(values[0])
		mutant[random.IntN(len(mutant))] = "0 _e.-+x"[random.IntN(8)]
		for i, value := range append(values, string(mutant)) {
			d.run(dtype+" "+value, func(d *desk) {
				d.putLarge(values[0], "2,"+value+",x\n")
				src := d.source("in.csv", savedAs(dtype))
				trusted := d.open(src, datafile.Trusting)
				d.equal("unverified", trusted.Unverified, true)
				d.checkStream(trusted, src)
				got, err := d.lateValue(trusted, 2)
				if err != nil && i > 0 {
					_, err = d.lateValue(trusted, 3)
					d.equal("fails in a row that is filtered out", err != nil, true)
					return
				}
				d.must(err)
				exact := d.open(src, datafile.Exact)
				want, err := d.lateValue(exact, 2)
				d.must(err)
				d.equal("value", got, want)
				d.equal("lost", d.losses(exact), "")
			})
		}
	}
}

func TestTrustingFailsOnIrregularRows(t *testing.T) {
	d := newDesk(t)
	for _, late := range []string{"2,3\n", "2,3,x,y\n", "2,3,\"x\n", "2,3,x\r\n"} {
		d.run(late, func(d *desk) {
			d.putLarge("1", late)
			table := d.open(d.source("in.csv", savedAs("bigint")), datafile.Trusting)
			_, err := engine.Rows(d.Context(), d.duck, "SELECT count(*) FROM ("+dialect.DuckDB.SQL(table.Select(nil, ""))+")")
			d.equal("failed", err != nil, true)
			d.equal("stream failed", table.Stream(d.Context(), []int{0}, false, io.Discard) != nil, true)
		})
	}
}

func TestTrustingScansWhatItCannotTrust(t *testing.T) {
	d := newDesk(t)
	d.putLarge("1", "2,2.5,x\n")
	d.equal("unsaved type", describe(d.open(d.source("in.csv", "source_columns: [{source: id, dtype: bigint}]"), datafile.Trusting)), "id bigint, v numeric(18,1), pad text")
	d.put("in.csv", d.content("in.csv")+"Total,3003.5,\n")
	d.checkNotes(d.open(d.source("in.csv", savedAs("numeric(18,2)")), datafile.Trusting).Notes, "left out the total")
}

func TestTrustingNoticesRowsThatAreNoData(t *testing.T) {
	d := newDesk(t)
	for _, late := range []string{",,\n", " , ,\t\n", "Total,3000,\n", "\"all, in total\",3000,\n", "1,3000,Sub-total\n", ",3000,\n", "ID,v,pad\n"} {
		d.run(late, func(d *desk) {
			d.putLarge("1", late)
			table := d.open(d.source("in.csv", savedAs("bigint")+", source_options: {totals: drop}"), datafile.Trusting)
			d.equal("rows", strings.Count(d.rows(table), " / ")+1, largeRows+1)
		})
	}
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
		d.put("in.jsonl", fmt.Sprintf(`{"a": %d}`, i))
		d.equal("rows", d.rows(d.open(d.source("in.jsonl", ""), datafile.Exact)), fmt.Sprint(i))
	}
	for copies, _ := os.ReadDir(temp); len(copies) > 1; copies, _ = os.ReadDir(temp) {
		runtime.GC()
	}
	d.equal("the last", d.rows(d.open(d.source("in.jsonl", ""), datafile.Exact)), "4")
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
