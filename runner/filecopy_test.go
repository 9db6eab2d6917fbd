package runner_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"weft/engine/enginetest"
)

// copiesInto runs a workflow, and reports whether it sent rows straight to a table.
func (s *site) copiesInto(table, flow string) bool {
	s.t.Helper()
	log := filepath.Join(s.t.TempDir(), "log")
	s.t.Setenv("WEFT_LOG", log)
	s.run(flow)
	sent, err := os.ReadFile(log)
	if err != nil {
		s.t.Fatal(err)
	}
	return strings.Contains(string(sent), `COPY \"public\".\"`+table+`\"`)
}

func TestEveryTypeIsCopiedExactly(t *testing.T) {
	const header = "small,big,cents,mills,wide,whole,real,yes,day,at,moment,zoned,words"
	rows := []string{
		"-32768,-9223372036854775808,-0.01,0.001,-9999999999999999999999999999.9999999999,10000,-1.5,false,0001-01-01," +
			"00:00:00,1969-12-31 23:59:59.999999,1999-12-31 23:59:59+00,é\\.",
		"0,0,0.00,0.000,0.0000000001,0,0,true,2000-01-01,12:30:00.5,2000-01-01 00:00:00,2026-03-01 14:05:00+00,a",
		"32767,9223372036854775807,10000.10,-12345.678,18446744073709551616.0000000000,99999999999999999999,1e+300,true,9999-12-31," +
			"23:59:59.999999,9999-12-31 23:59:59,2000-01-01 00:00:00.000001+00,b",
		",,,,,,,,,,,,c",
	}
	const saved = `source: all.csv, source_columns: [{source: small, dtype: smallint}, {source: big, dtype: bigint},
		{source: cents, dtype: "numeric(9,2)"}, {source: mills, dtype: "numeric(18,3)"}, {source: wide, dtype: "numeric(38,10)"},
		{source: whole, dtype: "numeric(20,0)"}, {source: real, dtype: float}, {source: yes, dtype: boolean}, {source: day, dtype: date},
		{source: at, dtype: time}, {source: moment, dtype: timestamp}, {source: zoned, dtype: timestamptz}, {source: words, dtype: text}]`
	given := files{"all.csv": header + "\n" + strings.Join(rows, "\n") + "\n"}
	s := newSite(t, enginetest.Postgres(t), given)
	duck := newSite(t, enginetest.DuckDB(t), given)
	for _, write := range []string{"overwrite", "append", "overwrite"} {
		flow := "{" + saved + ", target: loaded, write: " + write + "}"
		if duck.run(flow); !s.copiesInto("loaded", flow) {
			t.Errorf("the %s went through a scratch table", write)
		}
		s.expect("loaded", duck.holds("loaded"))
	}
	widened := "{" + saved + `, target: widened, target_columns: [{target: a, source: cents, dtype: "numeric(12,5)"},
		{target: b, source: small, dtype: bigint}, {target: c, source: small, dtype: "numeric(7,1)"}]}`
	if !s.copiesInto("widened", widened) {
		t.Error("wider types went through a scratch table")
	}
	s.expect("widened", "a,b,c; -0.01000,-32768,-32768.0; 0.00000,0,0.0; 10000.10000,32767,32767.0; ∅,∅,∅")
}

func TestACopyKeepsATablesRulesAndNamesThoseThatAreBroken(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), files{"in.csv": "ID,code,price\n1,ab,1.50\n2,é,2.25\n"})
	s.exec(`CREATE TABLE goods (id smallint PRIMARY KEY, code varchar(2) NOT NULL, price numeric(4,2) CHECK (price > 0),
		shop text DEFAULT 'main', twice numeric GENERATED ALWAYS AS (price * 2) STORED)`, "INSERT INTO goods VALUES (1, 'x', 9)")
	const flow = `{source: in.csv, source_options: {trim: false}, target: goods}`
	if !s.copiesInto("goods", flow) {
		t.Error("the rows went through a scratch table")
	}
	loaded := s.holds("goods")
	s.expectAnswer("SELECT string_agg(concat_ws(' ', id, code, price, shop, twice), ', ' ORDER BY id) FROM goods", "1 ab 1.50 main 3.00, 2 é 2.25 main 4.50")
	for row, fault := range map[string]string{
		"70000,a,1": "the column id of goods is smallint, which cannot hold",
		"3,abc,1":   "the column code of goods is character varying(2), which cannot hold",
		"3,ab ,1":   "the column code of goods is character varying(2), which cannot hold",
		"3,,1":      "the column code of goods is required",
		"3,a,100":   "the column price of goods is numeric(4,2), which cannot hold",
		"3,a,1.005": "the column price of goods is numeric(4,2), which cannot hold",
		"3,a,0":     "the check price > 0",
		"9,a,1":     "is unique, and the rows repeat",
	} {
		s.put("in.csv", "ID,code,price\n9,z,1.10\n"+row+"\n")
		s.expectFailure(flow, fault)
		s.expect("goods", loaded)
	}
}

func TestARefusedLoadUsesNoNumbersOfASequence(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), files{"bad.csv": "n,m\n1,1\n,2\n", "good.csv": "n,m\n5,5\n"})
	s.exec("CREATE TABLE numbered (id serial, n bigint NOT NULL, m bigint)")
	s.expectFailure(`{source: bad.csv, target: numbered, write: append}`, "is required")
	s.run(`{source: good.csv, target: numbered, write: append}`)
	s.expect("numbered", "id,n,m; 1,5,5")
}

func TestACopyStartsAgainWhereTheEndOfAFileHasOtherTypes(t *testing.T) {
	const rows = 200_000
	s := newSite(t, enginetest.Postgres(t), files{"in.csv": "n,words\n" + strings.Repeat("1,some words to make the file a large one\n", rows) + "2.5,x\n"})
	for range 2 {
		if report := s.run(`{source: in.csv, target: loaded}`); report.Steps[0].Rows != rows+1 {
			t.Errorf("the report is %+v", report.Steps[0])
		}
		s.expectAnswer("SELECT concat(count(*), ' ', sum(n)) FROM loaded", "200001 200002.5")
	}
}
