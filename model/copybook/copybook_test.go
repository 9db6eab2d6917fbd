package copybook_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"weft/model"
	"weft/model/copybook"
)

func layoutOf(text string) (*copybook.Layout, error) {
	book, err := copybook.Parse(text)
	if err != nil {
		return nil, err
	}
	return book.Layout(false)
}

// outline gives each column as name@offset+size, and then the record's size.
func outline(t *testing.T, text string) string {
	t.Helper()
	layout, err := layoutOf(text)
	if err != nil {
		t.Fatalf("%s\n%v", text, err)
	}
	var parts []string
	for _, field := range layout.Fields {
		parts = append(parts, fmt.Sprintf("%s@%d+%d", field.Column, field.Offset, field.Size))
	}
	return fmt.Sprintf("%s =%d", strings.Join(parts, " "), layout.Size)
}

func TestEveryFormGivesTheSameLayout(t *testing.T) {
	margin := func(lines ...string) (text string) {
		for i, line := range lines {
			text += fmt.Sprintf("%06d%-66s%08d\r\n", 100*(i+1), line, i+1)
		}
		return text
	}
	for name, text := range map[string]string{
		"free":        "01 rec.\n 05 item-no pic x(4). *> the key\n 05 amt picture is s9(3)v99 usage is computational-3.\n",
		"one line":    "01 REC. 05 ITEM-NO PIC XXXX. 05 AMT COMP-3, PIC S999V99; VALUE ZERO.",
		"no record":   "  05 ITEM-NO PIC X(4).\n  05 AMT PIC S9(3)V99 PACKED-DECIMAL.\n\x1a",
		"tabs":        "\ufeff      * it's a comment\n\t01 REC.\n\t\t05 ITEM-NO\n\t\t\tPIC X(4).\n       EJECT\n\t\t05 AMT PIC S9(3)V99 COMP-3.\n",
		"long lines":  "000100 01 REC.\n000200  05 ITEM-NO PIC X(4).\n000300  05 AMT PIC S9(3)V99" + strings.Repeat(" ", 60) + "COMP-3.\n",
		"change tags": "CHG001 01  REC.\nCHG001*    05 OLD PIC X.\n      /\n           05 ITEM-NO PIC X(4).\nAB12       05 AMT PIC S9(3)V99 COMP-3.\n",
		"margins": margin(" 01  REC.", "*    05 OLD PIC X.", "     05 ITEM-", "-       NO PIC X(4) VALUE 'A. B", "-    'C'.",
			"        88 IS-OK VALUES ARE 'A' THRU 'C', \"D\" 1.5 SPACES.", "     05 AMT PIC S9(3)V99", "        COMP-3.",
			" 66  ALL-OF-IT RENAMES ITEM-NO THRU AMT."),
	} {
		if got, want := strings.ToUpper(outline(t, text)), "ITEM_NO@0+4 AMT@4+3 =7"; got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestLayouts(t *testing.T) {
	for text, want := range map[string]string{
		"01 R. 05 FILLER PIC X(2). 05 PIC X. 05 FILLER. 10 A PIC X. 05 FILLER PIC X OCCURS 9.":          "A@3+1 =13",
		"01 R. 05 HOME. 10 CITY PIC X. 10 ZIP PIC X. 05 WORK. 10 CITY PIC X.":                           "HOME_CITY@0+1 ZIP@1+1 WORK_CITY@2+1 =3",
		"01 R. 05 A. 10 G. 15 N PIC X. 05 B. 10 G. 15 N PIC X.":                                         "A_G_N@0+1 B_G_N@1+1 =2",
		"01 R. 05 T OCCURS 2 TIMES ASCENDING KEY IS A INDEXED BY I J. 10 A PIC X. 10 B PIC 9 OCCURS 2.": "A_1@0+1 B_1_1@1+1 B_1_2@2+1 A_2@3+1 B_2_1@4+1 B_2_2@5+1 =6",
		"01 R. 05 A PIC X(2). 05 B REDEFINES A PIC X(3). 05 C REDEFINES A PIC 9. 05 D PIC X.":           "A@0+2 B@0+3 C@0+1 D@3+1 =4",
		"01 H. 05 A PIC X. 01 D. 05 B PIC X(3).":                                                        "A@0+1 B@0+3 =3",
		"01 R. 05 G COMP-3. 10 A PIC 9(4). 10 B PIC 9(5). 05 F COMP-1. 05 D COMP-2.":                    "A@0+3 B@3+3 F@6+4 D@10+8 =18",
		"01 R SIGN LEADING SEPARATE. 05 A PIC S99. 05 B PIC 99.":                                        "A@0+3 B@3+2 =5",
		"01 R. 05 A PIC X. 05 B PIC 9(5) COMP SYNC. 05 T OCCURS 2. 10 C PIC 9 COMP SYNC. 10 D PIC X.":   "A@0+1 B@4+4 C_1@8+2 D_1@10+1 C_2@12+2 D_2@14+1 =16",
		"01 R. 05 1ST-KEY PIC X. 05 :TAG:-N PIC X. 05 INDEX-NO PIC X. 05 KEY PIC X.":                    "1ST_KEY@0+1 :TAG:_N@1+1 INDEX_NO@2+1 KEY@3+1 =4",
	} {
		if got := outline(t, text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestPictures(t *testing.T) {
	for clauses, want := range map[string]string{
		"X(3)": "3 text", "A(2)X9": "4 text", "99/99/9999": "10 text", "999B99": "6 text", "XXBXX": "5 text",
		"9(18)": "18 bigint", "9(19)": "19 numeric(19,0)", "S9(5)V99": "7 numeric(7,2)", "V999": "3 numeric(3,3)", "S9(3)V": "3 bigint",
		"99PPP": "2 bigint", "SVPP99": "2 numeric(4,4)", "PP9": "1 numeric(3,3)",
		"S9(4) COMP": "2 bigint", "9(9) BINARY": "4 bigint", "S9(9)V99 COMP-4": "8 numeric(18,2)", "S99V99 COMP-5": "2 numeric(5,2)",
		"9(18) COMP-5": "8 numeric(20,0)", "S9(31) COMP-3": "16 numeric(31,0)",
		"ZZ,ZZ9.99-": "10 numeric(7,2)", "$$,$$9.99CR": "11 numeric(7,2)", "+9(3)": "4 bigint", "Z.ZZ9,99": "8 numeric(6,2)",
		"ZZ9V99": "5 numeric(5,2)", "+9.99E+99": "9 float",
	} {
		layout, err := layoutOf("01 A PIC " + clauses + ".")
		if err != nil {
			t.Errorf("%s: %v", clauses, err)
		} else if got := fmt.Sprint(layout.Size, " ", layout.Fields[0].Type()); got != want {
			t.Errorf("%s: got %s, want %s", clauses, got, want)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"01 R.\n05 A PIC X\n05 B PIC X.":                            `line 3: "05" is not expected`,
		"000100 01 R.\n000200  05 A PIC X.\n000300  05 B PICK X.\n": `line 3: "PICK" is not expected`,
		"01 R.\n05 A PIC X\n\n":                                     "line 2: the last entry does not end",
		"01 R.\n05 A PIC X(3.":                                      "line 2: the picture X(3 cannot be read",
		"01 R.\n05 A PIC X(0).":                                     "line 2: the picture X(0) cannot be read",
		"01 R.\n05 A.":                                              "line 2: A has neither a picture",
		"01 R.\n05 A PIC X.\n10 B PIC X.":                           "line 2: A has a picture, so the item in line 3",
		"01 R.\n05 A PIC X COMP-3.":                                 "line 2: A is COMP-3",
		"01 R.\n05 A PIC 9(19) COMP.":                               "at most 18 digits",
		"01 R.\n05 A PIC 9(39).":                                    "more than 38 digits",
		"01 R.\n05 A PIC X.\n05 B PIC X.\n05 C REDEFINES A PIC X.":  "line 4: C REDEFINES A, which is not the item before it",
		"01 R.\n55 A PIC X.":                                        "line 2: 55 is no level",
		"01 R.\n05 A POINTER.":                                      "line 2: weft does not read the usage POINTER",
		"01 R.\nCOPY OTHER.":                                        "line 2: COPY is not followed",
		"01 R.\n05 A PIC X OCCURS 0.":                               "line 2: OCCURS needs a whole number",
		"01 R.\n05 FILLER PIC X(99999999) OCCURS 99.\n05 A PIC X.":  "line 2: FILLER makes the record longer than 64 MB",
		"01 R. 05 T OCCURS 999. 10 A PIC X." + strings.Repeat(" 10 PIC X.", 200): "more than 100,000 items",
		"01 R.\n05 FILLER PIC X.": "only FILLER",
		"      * nothing\n":       "describes no record",
	} {
		if _, err := layoutOf(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestAHugeOccursIsRefusedBeforeItTakesMemory(t *testing.T) {
	for _, tables := range []string{"05 T PIC X OCCURS 99999999999999999999.", "05 S OCCURS 1000. 10 T OCCURS 1000. 15 A PIC X OCCURS 1000."} {
		book, err := copybook.Parse("01 R.\n" + tables)
		if err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err = book.Layout(false)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), "line 2: T, with its OCCURS, makes more than 1,600 columns") {
			t.Errorf("%s gives %v", tables, err)
		}
		if taken := after.TotalAlloc - before.TotalAlloc; taken > 64<<10 {
			t.Errorf("%s took %d bytes", tables, taken)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("01 R. 05 N PIC 9. 05 T OCCURS 0 TO 3 DEPENDING ON N OF R. 10 A PIC S9V9 COMP-3 SYNC. 10 B REDEFINES A PIC $Z.9CR. 88 C VALUE 1 THRU 2.")
	f.Add("000100 01  R.\n000200*    no\n000300     05 A PIC X(2) VALUE 'A\n000400-    'B'.\n000500 66  B RENAMES A.\n       77 C COMP-2.")
	f.Fuzz(func(t *testing.T, text string) {
		layout, err := layoutOf(text)
		if err != nil {
			return
		}
		names := &model.Names{}
		for _, field := range layout.Fields {
			precision, scale := field.Type().Digits()
			if field.Size < 1 || field.Offset < 0 || field.Offset+field.Size > layout.Size || names.Taken(field.Column) ||
				precision > model.MaxPrecision || scale > precision {
				t.Fatalf("%s is %s at %d+%d, in a record of %d", field.Column, field.Type(), field.Offset, field.Size, layout.Size)
			}
			names.Add(field.Column)
		}
		if len(layout.Fields) > model.MaxColumns {
			t.Fatalf("%d columns", len(layout.Fields))
		}
	})
}
