package lang

import "errors"

// An Advice is an error that brings its own sentence for the trader. An adapter
// puts one in a provider.Error's Err when it knows more than the fault says:
// that the model does not fit in memory, say, or which setting is missing.
type Advice struct {
	Cause    string // for engineers, in English
	Sentence Text   // for the trader
}

func (a *Advice) Error() string { return a.Cause }

// AdviceIn returns the sentence of the first [Advice] in err's chain. Where
// there is none, [Failure] has the sentence.
func AdviceIn(err error) (Text, bool) {
	if advice, _ := errors.AsType[*Advice](err); advice != nil {
		return advice.Sentence, true
	}
	return Text{}, false
}
