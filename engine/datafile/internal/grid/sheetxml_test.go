package grid

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/xuri/excelize/v2"
)

func oneOf(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

func randomText(random *rand.Rand) (text string) {
	for range random.IntN(4) {
		text += oneOf(random, "a", "some words", " ", "12", "é😀", ">", `"`, "&amp;", "&lt;", "&#xD;", "&#233;", "\r\n", "\r", "\n",
			"_x000D_", "<![CDATA[<&\r\n]]>", "<!-- <c> -->", "<?mark a?>")
	}
	return text
}

func randomCell(random *rand.Rand, place string) string {
	start := "<c" + oneOf(random, "", ` r="`+place+`"`, ` r="`+place+`"`, "\nr = '"+place+"'") + oneOf(random, "", ` s="1"`, ` s="2"`, ` s="&#49;"`)
	number := oneOf(random, "7", "-0.50", "46023", "0.30000000000000004", "1E-3", "", "x")
	return start + oneOf(random,
		"/>", " ></c >", "><v>"+number+"</v></c>", ` t="n"><v>`+number+"</v></c>", "><f>A1&amp;B1</f><v>"+number+"</v></c>",
		` t="b"><v>1</v></c>`, ` t="str" cm="1"><v>`+randomText(random)+"</v></c>", ` t="inlineStr"><is><t/></is></c>`,
		` t="inlineStr"><is><t>`+randomText(random)+"</t></is></c>",
		` t="inlineStr"><is><t xml:space="preserve">`+randomText(random)+"</t></is></c>",
		` t="inlineStr"><is><r><rPr><b/></rPr><t>`+randomText(random)+"</t></r><r><t>b</t></r><rPh><t>no</t></rPh></is></c>")
}

func randomSheet(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	sheet := `<?xml version="1.0" encoding="UTF-8"?>` + "\n" + `<worksheet xmlns="a" xmlns:x="b"><sheetData>`
	for line := range int64(random.IntN(5)) {
		sheet += "<row" + oneOf(random, "", fmt.Sprintf(` r="%d"`, line+1), ` x:high="1>0"`) + ">"
		for column := range random.IntN(5) {
			sheet += randomCell(random, CellName(column*9, line+1)) + oneOf(random, "", "", "", "\n  ")
		}
		sheet += "</row>"
	}
	return sheet + "</sheetData></worksheet>"
}

func tagsByWeft(in io.Reader, bufferBytes int) (string, error) {
	var out strings.Builder
	for t := newTags(in, bufferBytes); ; {
		if err := t.next(); errors.Is(err, io.EOF) {
			return out.String(), nil
		} else if err != nil {
			return "", err
		}
		fmt.Fprintf(&out, "%q %t %s\n", t.text, t.opens, t.name)
		for _, a := range t.attributes {
			if t.opens {
				fmt.Fprintf(&out, "%s=%q\n", a.name, a.value)
			}
		}
	}
}

func tagsByLibrary(document string) (string, error) {
	var out strings.Builder
	var text []byte
	// The library leaves a name with several colons, or with one at its edge, whole.
	local := func(name xml.Name) []byte { return withoutPrefix([]byte(name.Local)) }
	for decoder := xml.NewDecoder(strings.NewReader(document)); ; {
		token, err := decoder.RawToken()
		switch token := token.(type) {
		case xml.CharData:
			text = append(text, token...)
		case xml.StartElement:
			fmt.Fprintf(&out, "%q true %s\n", text, local(token.Name))
			text = nil
			for _, a := range token.Attr {
				if !strings.HasPrefix(a.Name.Space, "xmlns") && (a.Name.Space != "" || !strings.HasPrefix(a.Name.Local, "xmlns")) {
					fmt.Fprintf(&out, "%s=%q\n", local(a.Name), a.Value)
				}
			}
		case xml.EndElement:
			fmt.Fprintf(&out, "%q false %s\n", text, local(token.Name))
			text = nil
		}
		if errors.Is(err, io.EOF) {
			return out.String(), nil
		} else if err != nil {
			return "", err
		}
	}
}

var testFormats = []numberFormat{{}, {moment: true, date: true}, {places: 2}, {digits: 5}, {moment: true, date: true, clock: true}, {moment: true}}

func cellsOf(in io.Reader, bufferBytes int) (string, error) {
	sheet := &Sheet{rows: newRowStore(), used: make([]bool, excelize.MaxColumns), formulas: formulaResults{missing: newPlaceList()}}
	reader := sheetReader{book: &Workbook{formats: testFormats}, texts: &sharedTexts{}, tags: newTags(in, bufferBytes), sheet: sheet}
	err := reader.readRows(0)
	if err == nil {
		sheet.rows, err = sheet.rows.finish()
	}
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%q %v", sheet.rows.spool.tail, sheet.formulas.missing.tail), nil
}

// compareReadings reports whether both weft and the library take a document for XML.
// Read a byte at a time, a sheet has next to no cells that are taken straight from the bytes.
func compareReadings(t *testing.T, document string) bool {
	t.Helper()
	read := func(name string, by func(io.Reader, int) (string, error)) (string, error) {
		whole, err := by(strings.NewReader(document), len(document)+1)
		split, splitErr := by(iotest.OneByteReader(strings.NewReader(document)), 1)
		if whole != split || (err == nil) != (splitErr == nil) {
			t.Fatalf("the %s of %q:\nat once %s %v\nby bytes %s %v", name, document, whole, err, split, splitErr)
		}
		return whole, err
	}
	_, _ = read("cells", cellsOf)
	got, err := read("tags", tagsByWeft)
	want, libraryErr := tagsByLibrary(document)
	if err == nil && libraryErr == nil && got != want {
		t.Fatalf("the tags of %q:\n got %s\nwant %s", document, got, want)
	}
	return err == nil && libraryErr == nil
}

func TestTagsAreThoseOfTheStandardLibrary(t *testing.T) {
	for seed := range uint64(500) {
		if document := randomSheet(seed); !compareReadings(t, document) {
			t.Fatalf("%q was refused", document)
		}
	}
}

func TestAPrefixChangesNoCell(t *testing.T) {
	prefixed := strings.NewReplacer("<![CDATA[<", "<![CDATA[<", "<!", "<!", "<?", "<?", "</", "</x:", "<", "<x:")
	for seed := range uint64(500) {
		document := randomSheet(seed)
		want, err := cellsOf(strings.NewReader(document), 4096)
		got, prefixedErr := cellsOf(strings.NewReader(prefixed.Replace(document)), 4096)
		if got != want || err != nil || prefixedErr != nil {
			t.Fatalf("%q:\n got %s %v\nwant %s %v", document, got, prefixedErr, want, err)
		}
	}
}

func TestASheetThatIsCutShortIsRefused(t *testing.T) {
	document := randomSheet(3)
	for end := strings.Index(document, "<worksheet") + 1; end < strings.Index(document, "</worksheet>"); end++ {
		if _, err := cellsOf(strings.NewReader(document[:end]), 64); err == nil {
			t.Fatalf("%q was read", document[:end])
		}
	}
}

func FuzzSheetXML(f *testing.F) {
	for seed := range uint64(20) {
		f.Add(randomSheet(seed))
	}
	f.Fuzz(func(t *testing.T, document string) { compareReadings(t, document) })
}

func TestTheQuickWayToANumberGivesTheSame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	digits := func(most int) (text string) {
		for range random.IntN(most) {
			text += oneOf(random, "0", "0", "1", "2", "5", "6", "9")
		}
		return text
	}
	for range 100_000 {
		raw := []byte(oneOf(random, "", "", "-") + digits(9) + oneOf(random, "", "."+digits(13), "."+digits(3)))
		format, is1904 := testFormats[random.IntN(len(testFormats))], random.IntN(2) == 0
		want := format.cell(bytes.Clone(raw), is1904)
		if got, kind := format.appendNumber(nil, raw, is1904); !bytes.Equal(got, want.Text) || kind != want.Kind {
			t.Fatalf("%s in %+v: got %s (%d), want %s (%d)", raw, format, got, kind, want.Text, want.Kind)
		}
	}
}
