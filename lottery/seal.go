package lottery

// Seal ends a campaign's proof. Once it is published, no line of the proof can change unseen.
type Seal struct {
	Count int64  `json:"count" doc:"The lines in the chain."`
	Draws int64  `json:"draws" doc:"The draws among them."`
	Hash  string `json:"hash" doc:"The chain's final hash."`
}
