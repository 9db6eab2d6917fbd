package engine_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"weft/engine"
	"weft/engine/enginetest"
	"weft/model"
	"weft/sqlgen/dialect"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func TestTablesAreDescribedInWeftsTypes(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		enginetest.Exec(t, url,
			`CREATE TABLE "2026/sales" (id integer, note varchar(9), ratio real, price decimal(12,2), wide decimal(38,10))`,
			`INSERT INTO "2026/sales" VALUES (1, 'a', 0.1, 2.5, 3)`)
		session := enginetest.Open(t, url)
		table, err := session.Table(t.Context(), "2026/sales")
		if err != nil {
			t.Fatal(err)
		}
		var types []string
		for _, field := range table.Fields {
			types = append(types, field.Type.String())
		}
		if want := []string{"integer", "text", "float", "numeric(12,2)", "numeric"}; !slices.Equal(types, want) {
			t.Errorf("types = %v, want %v", types, want)
		}
		ratio := session.Dialect().Print(session.Dialect().Read(table.Fields[2]).SQL, model.Of(model.Float))
		if got, err := engine.Texts(t.Context(), session, "SELECT "+ratio+" FROM "+table.SQL); err != nil || got[0] != "0.1" {
			t.Errorf("a 32-bit 0.1 reads as %v, %v", got, err)
		}
		// The test cluster's file metastore lists a table by its folder's name, in which / is escaped.
		if names, err := session.Tables(t.Context()); err != nil || strings.Replace(strings.Join(names, ","), "%2f", "/", 1) != "2026/sales" {
			t.Errorf("tables = %v, %v", names, err)
		}
		if absent, err := session.Table(t.Context(), "absent"); err != nil || absent.Exists {
			t.Errorf("an absent table gave %+v, %v", absent, err)
		}
	})
}

func TestCancellingEndsTheQueryAndKeepsTheSession(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		session := enginetest.Open(t, url)
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		_, err := engine.Rows(ctx, session, enginetest.Endless(url))
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("err = %v, want the context's", err)
		}
		if got, err := engine.Texts(t.Context(), session, "SELECT 1 = 1"); err != nil || got[0] != "true" {
			t.Errorf("the next query gave %v, %v", got, err)
		}
	})
}

// DuckDB's type_pushdown optimizer makes TRY_CAST fail inside the CSV reader.
func TestDuckDBTryCastOfCSVTextIsNull(t *testing.T) {
	session, file := enginetest.Open(t, ""), dialect.Literal(t.TempDir()+"/in.csv")
	if rows, err := session.Exec(t.Context(), "COPY (SELECT 'x' AS b) TO "+file); err != nil || rows != 1 {
		t.Fatal(rows, err)
	}
	rows, err := engine.Rows(t.Context(), session, "SELECT TRY_CAST(b AS int) FROM read_csv("+file+", header = true, all_varchar = true)")
	if err != nil || !rows[0][0].Null {
		t.Errorf("got %v, %v", rows, err)
	}
}
