package datafile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/layout"
	"weft/model"
	"weft/sqlgen/dialect"
)

// way is one way to get at a file's rows.
type way struct {
	depth            Depth
	inPieces, inTurn bool
}

// account is all that a person could learn of a file: its columns, doubts, notes, SQL, rows and losses.
func (w way) account(t testing.TB, src Source, pieceBytes int) (string, error) {
	usual := layout.PieceBytes
	layout.PieceBytes = pieceBytes
	defer func() { layout.PieceBytes = usual }()
	state, err := src.state()
	if err != nil {
		t.Fatal(err)
	}
	s := &scan{src: src, files: state.files, depth: w.depth, inPieces: w.inPieces, inTurn: w.inTurn, saved: newSavedColumns(src.Saved)}
	if w.depth != Exact {
		s.limit = sampleRows
	}
	table, err := s.open(t.Context(), nil)
	if err != nil {
		return "", err
	}
	if err := table.convertToSaved(); err != nil {
		return "", err
	}
	if w == (way{depth: Exact}) {
		// A limit that is never reached keeps the reading to one row after another.
		s.parts[0].limit = 1 << 40
	}
	var indexes []int
	for i := range table.Columns {
		indexes = append(indexes, i)
	}
	var out strings.Builder
	if err := table.Stream(t.Context(), indexes, true, &out); err != nil {
		return "", err
	}
	for _, index := range indexes {
		lost := table.reader.lostIn(index)
		fmt.Fprintln(&out, table.Columns[index], table.Doubts[index], lost.Count, lost.Commonest(5))
	}
	fmt.Fprintln(&out, table.Notes)
	if w.depth != Exact {
		return out.String(), nil
	}
	fmt.Fprintln(&out, table.SourceColumns, table.Ambiguities)
	if query, isPlain := table.PlainSelect([]Pick{{As: "first"}}, ""); isPlain {
		out.WriteString(dialect.DuckDB.SQL(query))
	}
	return out.String(), nil
}

// compareWays fails unless each quicker way gives what a reading from the start does, or gives up. It counts those that could give up and do not.
func compareWays(t testing.TB, src Source, pieceBytes int) (agreed int) {
	t.Helper()
	want, wantErr := way{depth: Exact}.account(t, src, 0)
	for _, quick := range []way{{depth: Exact, inPieces: true}, {depth: Exact, inTurn: true}, {depth: Guessing}} {
		got, err := quick.account(t, src, pieceBytes)
		switch {
		case errors.Is(err, errUntrusted), err != nil && wantErr != nil:
		case err != nil, wantErr != nil:
			t.Fatalf("%+v in pieces of %d bytes fails with %v, and a reading from the start with %v", quick, pieceBytes, err, wantErr)
		case !strings.HasPrefix(want, got) || quick.depth == Exact && got != want:
			t.Fatalf("%+v in pieces of %d bytes differs at %s", quick, pieceBytes, firstDifference(got, want))
		case !quick.inTurn:
			agreed++
		}
	}
	return agreed
}

func firstDifference(got, want string) string {
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	start := max(at-80, 0)
	return fmt.Sprintf("\n%.300q, where it should be\n%.300q", got[start:], want[start:])
}

func sourceOf(t testing.TB, name, content string) Source {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Source{Path: path, Dir: filepath.Dir(path), Shown: name}
}

func oneOf(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

// columnKinds have a column's saved type, its usual values, and the odd ones that may follow the first rows.
var columnKinds = []struct {
	dtype      string
	usual, odd []string
}{
	{"integer", []string{"7", "-120", "2147483647", ""}, []string{"n/a", "2147483648", "1.5", "007", " 8 ", "1,250"}},
	{"numeric(9,2)", []string{"12.50", "-0.05", "1234567.89"}, []string{"-", "1.005", "12.5", "$3.00", "12345678.00", "1,5"}},
	{"numeric(30,3)", []string{"0,125", "1234,5", "-98765432109876543210,001"}, []string{"1.234,5", "1.5"}},
	{"numeric(18,3)", []string{"1.250", "870"}, []string{"0.125", "1870"}},
	{"float", []string{"1.5e-3", "0.1", "-2"}, []string{"inf", "0.123456789012345678901"}},
	{"date", []string{"2024-02-29", "1969-12-31"}, []string{"2023-02-29", "2024-1-2", "2024-01-02 10:00", "NA"}},
	{"date", []string{"31/01/2026", "01/02/2026"}, []string{"01/31/2026", "2026-01-31"}},
	{"timestamptz", []string{"2024-01-02T10:00:00.25+02:00", "2024-01-02 23:59:59Z"}, []string{"2024-01-02 10:00:00"}},
	{"boolean", []string{"true", "FALSE"}, []string{"yes"}},
	{"text", []string{"café", "日本語🙂", "a,b;c", "say \"hi\"", "two\nlines", "\r\n\r\n", "\"\n\",x\n", " padded"}, []string{"Total", "  "}},
	{"text", []string{"00120", "17"}, []string{"x"}},
	{"text", []string{""}, []string{"5"}},
}

// randomFile has somewhat more rows than a sample. Its later rows may have odd values, blank lines and rows that are no data.
func randomFile(t *testing.T, random *rand.Rand) Source {
	delimiter, lineEnd := oneOf(random, ",", ";", "\t", "||"), oneOf(random, "\n", "\n", "\r\n", "\r")
	isJSON := random.IntN(4) == 0
	kinds := random.Perm(len(columnKinds))[:2+random.IntN(3)]
	names := []string{"id", "name", "amount", "day"}[:len(kinds)]
	var text strings.Builder
	if !isJSON {
		text.WriteString(strings.Join(names, delimiter) + lineEnd)
	}
	for row := range sampleRows + 100 {
		fields := make([]string, len(kinds))
		for i, kind := range kinds {
			fields[i] = oneOf(random, columnKinds[kind].usual...)
			if row > sampleRows && random.IntN(250) == 0 {
				fields[i] = oneOf(random, columnKinds[kind].odd...)
			}
			fields[i] = spellField(random, isJSON, names[i], fields[i])
		}
		if isJSON {
			text.WriteString("{" + strings.Join(fields, oneOf(random, ",", " , ")) + "}\n")
			continue
		}
		text.WriteString(strings.Join(fields, delimiter) + lineEnd)
		if row > sampleRows && random.IntN(300) == 0 {
			text.WriteString(oneOf(random, "", "", delimiter, strings.Join(names, delimiter), "Source: ledger", `"open`) + lineEnd)
		}
	}
	name := "in.csv"
	if isJSON {
		name = "in.jsonl"
	}
	src := sourceOf(t, name, strings.TrimSuffix(text.String(), oneOf(random, "", lineEnd)))
	if !isJSON {
		src.Options = model.SourceOptions{Delimiter: delimiter, Header: new(model.HeaderLines(1))}
	}
	for i, kind := range kinds {
		if random.IntN(2) == 0 {
			src.Saved = append(src.Saved, model.SourceColumn{Source: names[i], DType: columnKinds[kind].dtype})
		}
	}
	return src
}

func spellField(random *rand.Rand, isJSON bool, name, value string) string {
	isNumber := strings.Trim(value, "-.123456789") == ""
	switch {
	case isJSON && isNumber && value != "-":
		return fmt.Sprintf("%q:%s", name, cmp.Or(value, "null"))
	case isJSON:
		return fmt.Sprintf("%q: %q", name, value)
	case strings.ContainsAny(value, ",;\"\r\n") || value != "" && random.IntN(10) == 0:
		return `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
	}
	return value
}

func TestAnySplitGivesWhatAReadingFromTheStartDoes(t *testing.T) {
	const files = 150
	random := rand.New(rand.NewPCG(17, 1))
	agreed := 0
	for range files {
		agreed += compareWays(t, randomFile(t, random), 1+random.IntN(1<<random.IntN(13)))
	}
	if agreed < files/2 {
		t.Errorf("only %d of %d quick readings went to the end", agreed, 2*files)
	}
}

// rowsIn spells each row with its line. With pieceBytes above 0 it reads pieces, and carries an unfinished row into the next.
func rowsIn(text string, d grid.Dialect, pieceBytes int) (string, error) {
	whole := grid.NewCSV(&grid.Text{Reader: strings.NewReader(text)}, d)
	var out strings.Builder
	readAll := func(reader grid.Reader) error {
		for {
			row, err := reader.Next()
			if err != nil {
				return err
			}
			fmt.Fprintln(&out, *row)
		}
	}
	if pieceBytes == 0 {
		err := readAll(whole)
		return out.String(), err
	}
	cutter, reader := whole.Cutter(), whole.ForPieces()
	for {
		piece, err := cutter.Next(nil, pieceBytes)
		if err != nil {
			return out.String(), err
		}
		if rest := reader.Rest(); len(rest.Data) > 0 {
			piece = rest.Then(piece)
		}
		reader.Start(piece)
		if err := readAll(reader); !errors.Is(err, io.EOF) {
			return out.String(), err
		}
	}
}

var splitSeeds = []string{"a,\"b\r\n\"\"c\"\r\né,🙂\r\r\n\n \"d\" ,e\\\nf", "\"never closed\n,", "x\xff\ny\n", "a||\"b\"||\n\"c\"\n"}

func FuzzPiecesHaveTheSameRowsAndLines(f *testing.F) {
	for i, seed := range splitSeeds {
		f.Add(seed, uint8(i), uint8(i))
	}
	dialects := []grid.Dialect{grid.Standard, {Delimiter: ",", Quote: '"', Escape: '\\'}, {Delimiter: " "}, {Delimiter: "||", Quote: '"'}}
	f.Fuzz(func(t *testing.T, text string, size, which uint8) {
		d := dialects[int(which)%len(dialects)]
		want, wantErr := rowsIn(text, d, 0)
		got, err := rowsIn(text, d, int(size)+1)
		if got != want || err.Error() != wantErr.Error() {
			t.Errorf("pieces give %s, %v\nand a reading from the start %s, %v", got, err, want, wantErr)
		}
	})
}

// FuzzReader puts any text after a sample's worth of plain rows.
func FuzzReader(f *testing.F) {
	for i, seed := range []string{
		"3,n/a,\"x\ny\",2026-02-30\n\n4,1.255,z,\n", "Total,99,,\n", `{"id": 1, "amount": null, "name": "\u00e9\n", "day": [1, {}]}` + "\n",
	} {
		f.Add(seed, uint8(i), i == 2, i == 0)
	}
	csv := "id,amount,name,day\n" + strings.Repeat("1,2.50,a,2026-01-31\n", sampleRows+1)
	lines := strings.Repeat(`{"id":1,"amount":2.50,"name":"a","day":"2026-01-31"}`+"\n", sampleRows+1)
	f.Fuzz(func(t *testing.T, tail string, size uint8, isJSON, isSaved bool) {
		src := sourceOf(t, "in.csv", csv+tail)
		if isJSON {
			src = sourceOf(t, "in.jsonl", lines+tail)
		}
		if isSaved {
			src.Saved = []model.SourceColumn{{Source: "id", DType: "smallint"}, {Source: "amount", DType: "numeric(4,2)"}, {Source: "day", DType: "date"}}
		}
		compareWays(t, src, 16*int(size)+64)
	})
}
