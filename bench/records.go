package main

import (
	"bufio"
	"encoding/csv"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// lineitemWidths are those of its columns as text. A number has as many digits in a COBOL record.
var lineitemWidths = []int{9, 7, 7, 1, 5, 9, 5, 5, 1, 1, 10, 10, 10, 25, 10, 44}

// everything reads all sixteen columns.
var everything = job{name: "all columns", step: "aggregate: true, target_columns: [" + columns("{target: %[1]s, source: %[1]s, agg: max}") + "]"}

// records compares fixed-width files and COBOL records with the same rows as CSV, all read or written by weft.
func (b *bench) records() {
	if !b.has("lineitem.cpy") {
		b.writeRecords()
	}
	var cuts []string
	for i, column := range lineitem {
		cuts = append(cuts, fmt.Sprintf(`{source: %s, width: %d, dtype: "%s"}`, column[0], lineitemWidths[i], column[1]))
	}
	for _, s := range []struct{ name, file, options, saved string }{
		{"fixed-width text", "lineitem.dat", "format: fixed", strings.Join(cuts, ", ")},
		{"COBOL records", "lineitem.ebc", "copybook: lineitem.cpy, encoding: ibm037", allTypes},
	} {
		read := func(j job, file string) program {
			j.step += ", source_options: {" + s.options + "}"
			return b.weft(j.flowWith(s.saved, file, "weft.csv"))
		}
		for _, j := range []job{summary, mapping, everything} {
			b.race(j.name+" from "+s.name, b.rounds, read(j, s.file), b.weft(j.flow("lineitem.csv", "baseline.csv")))
			b.sameBytes()
		}
		b.time(program{args: []string{"sh", "-c", fmt.Sprintf("cat %[1]s %[1]s %[1]s %[1]s > fourfold.dat", s.file)}})
		fmt.Printf("  %-44s peak %d MB\n", "mapping at four times the rows", b.time(read(mapping, "fourfold.dat")).peak)
		check(os.Remove(b.path("fourfold.dat")))
	}
	widths := strings.NewReplacer("target: id,", "target: id, width: 9,", "target: shipped,", "target: shipped, width: 10,",
		"target: net,", "target: net, width: 12,", "target: mode,", "target: mode, width: 7,")
	toFixed := job{step: widths.Replace(mapping.step) + ", target_options: {format: fixed}"}
	toCSV := b.weft(mapping.flow("lineitem.csv", "baseline.csv"))
	b.race("mapping to fixed-width text", b.rounds, b.weft(toFixed.flow("lineitem.csv", "weft.dat")), toCSV)
	b.time(program{args: []string{"sh", "-c", "tr -d ' ' < weft.dat > weft.csv; tail -n +2 baseline.csv | tr -d ' ,' | cmp - weft.csv"}})
	// This is the bad case: one more column, a branch that is not tied, loses a value in every record.
	check(os.WriteFile(b.path("untied.cpy"), []byte(lineitemCopybook()+"  05 other REDEFINES l_comment PIC 9(9).\n"), 0o600))
	untied := job{step: strings.TrimSuffix(mapping.step, "]") + ", {target: other, source: other}], " +
		"source_options: {copybook: untied.cpy, encoding: ibm037}"}
	b.race("mapping from COBOL records, with losses", b.rounds, b.weft(untied.flow("lineitem.ebc", "weft.csv")), toCSV)
}

// writeRecords writes lineitem as text, and in EBCDIC with zoned keys and packed amounts.
func (b *bench) writeRecords() {
	in, text, records := must(os.Open(b.path("lineitem.csv"))), must(os.Create(b.path("lineitem.dat"))), must(os.Create(b.path("lineitem.ebc")))
	defer in.Close()
	rows, textOut, recordsOut := csv.NewReader(in), bufio.NewWriter(text), bufio.NewWriter(records)
	ebcdic := charmap.CodePage037.NewEncoder()
	must(rows.Read())
	for row, err := rows.Read(); !errors.Is(err, io.EOF); row, err = rows.Read() {
		check(err)
		for i, value := range row {
			width := lineitemWidths[i]
			field := fmt.Sprintf("%*s", width, value)
			digits := fmt.Sprintf("%0*s", width, strings.Replace(value, ".", "", 1))
			switch lineitem[i][1] {
			case "bigint":
				must(recordsOut.WriteString(must(ebcdic.String(digits))))
			case "text", "date":
				field = fmt.Sprintf("%-*s", width, value)
				must(recordsOut.WriteString(must(ebcdic.String(field))))
			default:
				must(recordsOut.Write(must(hex.DecodeString(digits + "c"))))
			}
			must(textOut.WriteString(field))
		}
		check(textOut.WriteByte('\n'))
	}
	check(errors.Join(textOut.Flush(), recordsOut.Flush(), text.Close(), records.Close()))
	check(os.WriteFile(b.path("lineitem.cpy"), []byte(lineitemCopybook()), 0o600))
}

func lineitemCopybook() string {
	book := "01 lineitem.\n"
	for i, column := range lineitem {
		picture := fmt.Sprintf("X(%d)", lineitemWidths[i])
		if column[1] == "bigint" {
			picture = fmt.Sprintf("9(%d)", lineitemWidths[i])
		} else if strings.HasPrefix(column[1], "numeric") {
			picture = fmt.Sprintf("S9(%d)V99 COMP-3", lineitemWidths[i]-2)
		}
		book += fmt.Sprintf("  05 %s PIC %s.\n", column[0], picture)
	}
	return book
}
