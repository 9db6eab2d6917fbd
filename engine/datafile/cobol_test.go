package datafile_test

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"weft/engine/datafile"
)

// described is a source with the copybook r.cpy, further options, and further keys of its step.
func (d *desk) described(name, options, step string) datafile.Source {
	src := d.source(name, "source_options: {copybook: r.cpy, "+options+"}, "+step)
	src.Copybook = d.path("r.cpy")
	return src
}

// lost gives each column that loses values, with their number and examples.
func (d *desk) lost(table *datafile.Table) string {
	d.Helper()
	_, indexes := allOf(table)
	losses, err := table.Losses(d.Context(), d.duck, indexes, 2)
	d.must(err)
	var parts []string
	for _, loss := range losses {
		parts = append(parts, fmt.Sprintf("%s %d %s", loss.Column, loss.Count, strings.Join(loss.Examples, "; ")))
	}
	return strings.Join(parts, " / ")
}

func ebcdic(text string) string {
	encoded, _ := charmap.CodePage1140.NewEncoder().String(text)
	return encoded
}

func TestRecordsAreDecoded(t *testing.T) {
	const (
		lines     = "records: lines"
		mainframe = "encoding: ibm037"
		table     = "05 N PIC 9. 05 T PIC XX OCCURS 0 TO 3 DEPENDING ON N."
		typed     = "05 K PIC X. 05 A PIC 99. 05 B REDEFINES A PIC XX."
	)
	shared := newDesk(t)
	for _, c := range []struct{ name, book, options, step, data, rows, lost string }{
		{name: "ascii signs", book: "05 A PIC S9V9.", data: "1{1I1}1R1p1y19 5", rows: "1.0 / 1.9 / -1.0 / -1.9 / -1.0 / -1.9 / 1.9 / 0.5"},
		{
			name: "ebcdic signs", book: "05 A PIC S99. 05 B PIC S99 LEADING.", options: mainframe,
			data: "\xf1\xc2\xd3\xf4\xf1\xd0\xf3\xf4", rows: "12|-34 / -10|34",
		},
		{
			name: "separate signs", book: "05 A PIC S9 LEADING SEPARATE. 05 B PIC S9 TRAILING SEPARATE.", options: mainframe,
			data: ebcdic("-12++3?4"), rows: "-1|2 / 3|∅", lost: "B 1 record 2: bytes 6F F4 (?4)",
		},
		{
			name: "bad digits and signs", book: "05 A PIC S99. 05 U PIC 99.", data: "X11A1?11    ", rows: "∅|∅ / ∅|11 / ∅|∅",
			lost: "A 2 record 1: bytes 58 31 (X1); record 2: bytes 31 3F (1?) / U 1 record 1: bytes 31 41 (1A)",
		},
		{
			name: "packed", book: "05 A PIC S9V9 COMP-3.", options: mainframe, data: "\x01\x2d\x09\x9f\x00\x0d\x40\x40\x00\x00\x0a\x1c\x01\x23\x11\x1c",
			rows: "-1.2 / 9.9 / 0.0 / ∅ / ∅ / ∅ / ∅ / ∅", lost: "A 3 record 6: bytes 0A 1C; record 7: bytes 01 23",
		},
		{
			name: "binary", book: "05 A PIC S9(4) COMP. 05 B PIC 9(18) COMP-5. 05 C PIC S9(3)V9 COMP-5.", options: mainframe,
			data: "\x80\x00" + strings.Repeat("\xff", 8) + "\x7f\xff", rows: "-32768|18446744073709551615|3276.7",
		},
		{name: "a PC's byte order", book: "05 A PIC 9(4) COMP-5.", data: "\x07\x00\x01\x02", rows: "7 / 513"},
		{name: "byte order", book: "05 A PIC 9(4) COMP-5.", options: "byte_order: big", data: "\x01\x02", rows: "258"},
		{
			name: "ibm floats", book: "05 A COMP-1. 05 B COMP-2.", options: mainframe,
			data: "\x40\x19\x99\x9a\xc2\x76\xa0\x00\x00\x00\x00\x00", rows: "0.1|-118.625",
		},
		{
			name: "ieee floats", book: "05 A COMP-1.", options: mainframe + ", floats: ieee", data: "\x3d\xcc\xcc\xcd\x7f\xc0\x00\x00",
			rows: "0.1 / ∅", lost: "A 1 record 2: bytes 7F C0 00 00",
		},
		{
			name: "edited", book: "05 A PIC $*,**9.99DB. 05 Z PIC ZZ.", options: lines, data: "$1,234.50DB 7\n$****0.05    \n 1 2.00\n",
			rows: "-1234.50|7 / 0.05|0 / ∅|∅", lost: "A 1 record 3: bytes 20 31 20 32 2E 30 30 ( 1 2.00)",
		},
		{name: "scaled", book: "05 A PIC 9PP. 05 B PIC VPP9. 05 C PIC 9V9 BLANK WHEN ZERO.", data: "12  ", rows: "100|0.002|0.0"},
		{
			name: "padding", book: "05 A PIC X(4).", data: " a\x00\x00é  \x00\x00\x00\x00a\x00b \xff   ", rows: "a / é / ∅ / ∅ / ∅",
			lost: "A 2 record 4: bytes 61 00 62 20; record 5: bytes FF 20 20 20",
		},
		{name: "spaces kept", book: "05 A PIC X(4).", options: "trim: false", data: " a \x00", rows: " a "},
		{name: "code pages", book: "05 A PIC X(4).", options: "encoding: ibm01140", data: ebcdic("5€ ä"), rows: "5€ ä"},
		{name: "ebcdic lines", book: "05 A PIC X(2).", options: "encoding: ibm1047, " + lines, data: "\xad\xbd\x15\xc1\x0d\x25", rows: "[] / A"},
		{name: "short lines", book: "05 A PIC X(2). 05 N PIC 99.", options: lines, data: "\ufeffab12\r\n\r\nc\r\nde3", rows: "ab|12 / c|∅ / de|∅",
			lost: "N 1 record 4: bytes 33 (3)"},
		{name: "a blank line", book: "05 A PIC X(2). 05 B PIC X.", options: lines, data: "abc\n \n   \n", rows: "ab|c / ∅|∅"},
		{name: "a line end in a number", book: "05 A PIC S9 COMP-3. 05 B PIC X.", options: lines, data: "\x0dx\n\x1cy\n", rows: "0|x / 1|y"},
		{name: "skipped records", book: "05 A PIC 99.", options: "skip: 1, skip_footer: 1", data: "HH0102TT", rows: "1 / 2"},
		{
			name: "saved types", book: "05 Z PIC 9(4). 05 D PIC 9(6). 05 X PIC X(3).", data: "0071050301007",
			step: "source_columns: [{source: Z, dtype: text}, {source: D, dtype: date, date_format: YYMMDD}, {source: X, dtype: bigint}]",
			rows: "0071|2005-03-01|7",
		},
		{name: "past the count", book: table, data: "1aaxxxx0zzzzzz3aabbcc", rows: "1|aa|∅|∅ / 0|∅|∅|∅ / 3|aa|bb|cc"},
		{
			name: "a bad count", book: table, data: "?aa    ", rows: "∅|∅|∅|∅",
			lost: "N 1 record 1: bytes 3F (?) / T_1 1 record 1: bytes 61 61 (aa)",
		},
		{name: "after a table", book: table + " 05 E PIC X.", options: lines, data: "1aaE\n0F\n3aabbccG\n", rows: "1|aa|∅|∅|E / 0|∅|∅|∅|F / 3|aa|bb|cc|G"},
		{name: "after room for all", book: table + " 05 E PIC X.", data: "1aa    E0000000F", rows: "1|aa|∅|∅|E / 0|∅|∅|∅|F"},
		{name: "left over", book: table + " 05 E PIC X.", options: "occurs: counted", data: "1aaEbccG", rows: "1|aa|∅|∅|E"},
		{
			name: "tables in tables", book: "05 N PIC 9. 05 G OCCURS 2 DEPENDING N. 10 M PIC 9. 10 T PIC X OCCURS 2 DEPENDING M. 05 E PIC X.",
			options: lines, data: "21a2bcE\n10F\n", rows: "2|1|a|∅|2|b|c|E / 1|0|∅|∅|∅|∅|∅|F",
		},
		{name: "untied", book: typed, data: "N12Tab", rows: "N|12|12 / T|∅|ab", lost: "A 1 record 2: bytes 61 62 (ab)"},
		{
			name: "tied", book: typed, options: "branches: [{item: A, field: K, values: [N, M]}, {item: b, field: K, values: T}]",
			data: "N12TabM03?zz", rows: "N|12|∅ / T|∅|ab / M|3|∅ / ?|∅|∅",
		},
		{
			name: "tied records", book: "05 K PIC 99. 05 A PIC X. 01 D. 05 K PIC 99. 05 B PIC 99.",
			options: lines + ", branches: [{item: R, field: K, values: ['01']}, {item: D, field: K OF D, values: [2]}]",
			data:    "01x\n0277\n", rows: "1|x|∅|∅ / ∅|∅|2|77",
		},
	} {
		shared.run(c.name, func(d *desk) {
			d.put("r.cpy", "01 R. "+c.book)
			d.put("in.dat", c.data)
			table := d.open(d.described("in.dat", c.options, c.step), datafile.Exact)
			d.equal("rows", d.rows(table), c.rows)
			d.equal("lost", d.lost(table), c.lost)
		})
	}
}

func TestEveryKindOfRecordLength(t *testing.T) {
	d := newDesk(t)
	d.put("r.cpy", "01 R. 05 A PIC X(300).")
	for _, order := range []binary.AppendByteOrder{binary.BigEndian, binary.LittleEndian} {
		for _, form := range []struct {
			before, after string
			own           int
		}{{"", "\x00\x00", 4}, {"", "\x00\x00", 0}, {"\x00\x00", "", 4}, {"\x00\x00", "", 0}} {
			var data string
			records := []string{strings.Repeat("a", 257-form.own), "bc", strings.Repeat("d", 300)}
			for _, record := range records {
				data += form.before + string(order.AppendUint16(nil, uint16(len(record)+form.own))) + form.after + record
			}
			d.put("in.dat.gz", gzipped(data))
			got := d.rows(d.open(d.described("in.dat.gz", "records: rdw", ""), datafile.Exact))
			d.equal(fmt.Sprint(order, form), got, strings.Join(records, " / "))
		}
	}
}

func TestRecordsThatDoNotFitStop(t *testing.T) {
	const table = "05 N PIC 9. 05 T PIC X OCCURS 3 DEPENDING ON N. 05 E PIC X."
	shared := newDesk(t)
	for _, c := range []struct{ book, options, data, want string }{
		{"05 A PIC X(3).", "", "abcde", "5 bytes are not a whole number of records of 3 bytes"},
		{"05 A PIC X(3).", "", "abc\ndef\nghi\n", "Set records in source_options to lines"},
		{"05 A PIC X(3).", "records: lines", "abc\ndefg\n", "record 2 has 4 bytes, and the copybook describes 3"},
		{"05 A PIC X(3).", "records: rdw", "\x00\x06\x00\x00ab\x00\x07\x00\x00a", "record 2 has a length of 3 bytes, and the file ends after 1"},
		{"05 A PIC X(3).", "records: rdw", "abcdef", "record 1 starts with the bytes 61 62 63 64"},
		{"05 A PIC X(30).", "records: rdw", "\x00\x0e\x00\x00\x00\x05\x00\x00a\x00\x05\x00\x00b", "in blocks"},
		{"05 A PIC X(4). 05 N PIC 99.", "", ebcdic("Ann 12"), "its text is EBCDIC"},
		{"05 A PIC X(4). 05 N PIC 99.", "encoding: ibm037", "Ann 12Bo  07Cy  10", "its text is not EBCDIC"},
		{"05 A PIC X(4).", "encoding: utf-16le", "abcd", "cannot be in utf-16le"},
		{"05 A PIC 9(4) COMP-5.", "", "\x00\x07\x01\x02", "set byte_order: big"},
		{"05 A PIC S9(7)V99 COMP-5.", "", "\xff\xff\xff\xfe\x00\x00\x00\x01", "set byte_order: big"},
		{"05 A COMP-1.", "", "\x3f\xc0\x00\x00", "set byte_order: big"},
		{"05 A COMP-2.", "", "\x3f\xb9\x99\x99\x99\x99\x99\x9a", "set byte_order: big"},
		{table, "", "4abcE", "record 1 has 4 in N, but T occurs at most 3 times"},
		{table, "", "1aEcF", "set occurs: counted"},
		{"\n05 T PIC X OCCURS 2 DEPENDING ON M.", "", "ab", "the copybook r.cpy: line 2: T cannot be counted: the copybook has no item M"},
		{"\n05 A PIX X.", "", "a", `the copybook r.cpy: line 2: "PIX"`},
		{"05 A PIC 9.", "branches: [{item: A, field: A, values: [x]}]", "1", `A holds numbers, and "x" is none`},
		{"05 A PIC X.", "records: vb", "a", `records is "vb", and must be fixed, lines or rdw`},
		{"05 A PIC X.", "format: csv", "a", "Remove format or copybook"},
	} {
		shared.run(c.want, func(d *desk) {
			d.put("r.cpy", "01 R. "+c.book)
			d.put("in.dat", c.data)
			_, err := d.library.Open(d.Context(), d.duck, d.described("in.dat", c.options, ""), datafile.Exact)
			d.refused(err, c.want)
		})
	}
}

func TestAChangedCopybookIsReadAgain(t *testing.T) {
	d := newDesk(t)
	d.put("in.dat", "1234")
	for _, c := range [][2]string{{"9(4)", "1234"}, {"99V99", "12.34"}} {
		d.put("r.cpy", "01 A PIC "+c[0]+".")
		d.equal(c[0], d.rows(d.open(d.described("in.dat", "", ""), datafile.Exact)), c[1])
	}
}

func TestAStackOfRecordsNamesTheFileOfALoss(t *testing.T) {
	d := newDesk(t)
	d.put("r.cpy", "01 A PIC 99.")
	d.put("a.dat", "01")
	d.put("b.dat", "02xx")
	table := d.open(d.described("*", "", ""), datafile.Exact)
	d.equal("rows", d.rows(table), "1 / 2 / ∅")
	d.equal("lost", d.lost(table), "A 1 record 2 of b.dat: bytes 78 78 (xx)")
}

func TestLargeFilesOfRecordsLoseTheSameAtEveryDepth(t *testing.T) {
	const count = 30_000
	shared := newDesk(t)
	for records, spelling := range map[string]string{"fixed": "%s", "lines": "%s\r\n", "rdw": "\x00\x2c\x00\x00%s"} {
		var data strings.Builder
		for i := range count {
			record := fmt.Sprintf("%05d%35s", i, "")
			if i == count-2 {
				record = "oops!" + record[5:]
			}
			fmt.Fprintf(&data, spelling, record)
		}
		for _, depth := range []datafile.Depth{datafile.Trusting, datafile.Exact} {
			shared.run(fmt.Sprint(records, depth), func(d *desk) {
				d.put("r.cpy", "01 R. 05 N PIC 9(5). 05 FILLER PIC X(35).")
				d.put("in.dat", data.String())
				table := d.open(d.described("in.dat", "records: "+records, ""), depth)
				d.equal("unverified", table.Unverified, depth == datafile.Trusting)
				rows := d.rows(table)
				d.equal("rows", strings.Count(rows, " / ")+1, count)
				d.equal("the end", rows[len(rows)-len("29997 / ∅ / 29999"):], "29997 / ∅ / 29999")
				d.equal("lost", d.lost(table), "N 1 record 29999: bytes 6F 6F 70 73 21 (oops!)")
			})
		}
	}
}
