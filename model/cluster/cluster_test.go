package cluster_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"weft/model/cluster"
)

func find(t testing.TB, values ...cluster.Value) []cluster.Cluster {
	t.Helper()
	clusters, err := cluster.Find(t.Context(), values)
	if err != nil {
		t.Fatal(err)
	}
	return clusters
}

func TestSpellingsOfOneThingMeet(t *testing.T) {
	for _, c := range [][3]string{
		{"New York", "NEW YORK", "case"},
		{"New York", " New\u00a0 York ", "spacing"},
		{"New York", "newyork", "case, spacing"},
		{"São Paulo", "Sao Paulo", "accents"},
		{"Αθήνα", "ΑΘΗΝΑ", "accents"},
		{"U.S.A.", "USA", "punctuation"},
		{"O'Brien & Sons", "OBrien and Sons", "punctuation"},
		{"INV-001", "inv 001", "punctuation"},
		{"Ann Smith", "Smith, Ann", "word order"},
		{"12 Main St", "Main St. 12", "word order"},
		{"Chicago", "Chicgo", "typo"},
		{"Chicago", "Chicaco", "typo"},
		{"Paris", "Pari", "typo"},
		{"New York", "new yrok", "typo"},
		{"Tallahassee", "Talahasee", "typo"},
		{"Москва", "Моксва", "typo"},
		{"12 Station Road", "12 Staton Road", "typo"},
	} {
		clusters := find(t, cluster.Value{Text: c[1], Rows: 1}, cluster.Value{Text: c[0], Rows: 9})
		if len(clusters) != 1 || clusters[0][0].Text != c[0] || cluster.Difference(c[0], c[1]) != c[2] {
			t.Errorf("%q and %q give %v, and differ by %s", c[0], c[1], clusters, cluster.Difference(c[0], c[1]))
		}
	}
}

func TestDifferentThingsStayApart(t *testing.T) {
	for _, c := range [][2]string{
		{"Invoice 1001", "Invoice 1002"}, {"Invoice 1001", "Invoice 101"}, {"Invoice 1001", "Invoice 1010"},
		{"1.5 kg", "15 kg"}, {"1 5 kg", "15 kg"}, {".5 kg", "5 kg"}, {"-5 EUR", "5 EUR"}, {"5- EUR", "5 EUR"}, {"(5) EUR", "5 EUR"},
		{"-$5 fee", "$5 fee"}, {"(5)", "5"}, {"007", "7"}, {"01/02/2026", "02/01/2026"}, {"Room 1 Floor 2", "Floor 1 Room 2"},
		{"under $5", "under €5"}, {"age <5", "age >5"}, {"C++", "C#"}, {"C", "C++"}, {"A-", "A"}, {"AB+", "AB-"}, {"?", "-"}, {"", " "},
		{"USD", "USN"}, {"GOOGL", "GOOG"}, {"A B", "B A"}, {"ABCDEF-12", "ABCDEG-12"}, {"Iran", "Iraq"}, {"Gambia", "Zambia"},
		{"Class A", "Class B"}, {"Plan AB", "Plan ABC"}, {"Henry VII", "Henry VIII"}, {"Region East", "Region West"},
		{"Austria", "Australia"}, {"Male", "Female"}, {"東京都中央区", "東京都中野区"}, {"かき", "がき"}, {"10 m²", "10 m³"},
	} {
		if clusters := find(t, cluster.Value{Text: c[0], Rows: 9}, cluster.Value{Text: c[1], Rows: 1}); len(clusters) > 0 {
			t.Errorf("%q and %q are taken for one thing", c[0], c[1])
		}
	}
}

func TestCountsDecide(t *testing.T) {
	for _, c := range []struct {
		name   string
		values cluster.Cluster
		want   string
	}{
		{"two common words are no typos", cluster.Cluster{{"Ireland", 500}, {"Iceland", 400}}, "[]"},
		{"typos make no chain", cluster.Cluster{{"marker", 9}, {"market", 2}, {"markets", 1}}, "[[{marker 9} {market 2}]]"},
		{"the tidiest wins a tie", cluster.Cluster{{"OSLO", 1}, {" Oslo", 1}, {"Oslo", 1}}, "[[{Oslo 1} {OSLO 1} { Oslo 1}]]"},
		{"most rows first", cluster.Cluster{{"a", 2}, {"A", 1}, {"b", 1}, {"B", 7}}, "[[{B 7} {b 1}] [{a 2} {A 1}]]"},
	} {
		if got := fmt.Sprint(find(t, c.values...)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func BenchmarkFind(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string {
		letters := make([]byte, 4+random.IntN(6))
		for i := range letters {
			letters[i] = byte('a' + random.IntN(26))
		}
		return string(letters)
	}
	values := make([]cluster.Value, 100_000)
	for i := range values {
		values[i] = cluster.Value{Text: word() + " " + word(), Rows: 1}
	}
	for b.Loop() {
		find(b, values...)
	}
}
