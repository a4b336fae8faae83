package score

// Rates compares a believed set with a true one.
//
// Precision is Hits/Believed, Recall is Hits/True, and F1 is 2PR/(P+R). A zero
// denominator gives 0, except that all three are 1 when both sets are empty.
type Rates struct {
	Hits      int     `json:"hits"`
	Believed  int     `json:"believed"`
	True      int     `json:"true"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

func newRates(hits, believed, actual int) Rates {
	r := Rates{Hits: hits, Believed: believed, True: actual}
	switch {
	case believed == 0 && actual == 0:
		r.Precision, r.Recall, r.F1 = 1, 1, 1
	case hits > 0:
		r.Precision = float64(hits) / float64(believed)
		r.Recall = float64(hits) / float64(actual)
		r.F1 = float64(2*hits) / float64(believed+actual)
	}
	return r
}
