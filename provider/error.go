package provider

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"
)

// An Error is a failure of an engine or of the way to it. A [Provider] returns
// it as *Error; the loop retries no other error. The zero value is a failure
// of unknown kind that is not retried.
type Error struct {
	Fault      Fault         `json:"fault"`
	Retryable  bool          `json:"retryable"`        // the same request may work later
	RetryAfter time.Duration `json:"-"`                // the server's own wait; retry_after_ms in JSON
	Limit      int           `json:"limit,omitempty"`  // FaultContextFull: the tokens that fit, if the engine said
	Status     int           `json:"status,omitempty"` // HTTP status
	Message    string        `json:"message"`          // for engineers; never holds a key
	RequestID  string        `json:"request_id,omitempty"`
	Err        error         `json:"-"` // the cause; in JSON, only its text, as err
}

// Error returns the fault, the status, the message and the cause on one line.
func (e *Error) Error() string {
	s := "engine failed"
	if e.Fault != "" {
		s += ": " + strings.ReplaceAll(string(e.Fault), "_", " ")
	}
	if e.Status != 0 {
		s += " (HTTP " + strconv.Itoa(e.Status) + ")"
	}
	if e.Message != "" {
		s += ": " + e.Message
	}
	if e.Err != nil {
		s += ": " + e.Err.Error()
	}
	return s
}

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

// errorFields is Error without its methods.
type errorFields Error

type errorJSON struct {
	errorFields
	RetryAfterMS int64  `json:"retry_after_ms,omitempty"`
	Cause        string `json:"err,omitempty"`
}

// MarshalJSON implements [json.Marshaler].
func (e Error) MarshalJSON() ([]byte, error) {
	j := errorJSON{errorFields: errorFields(e), RetryAfterMS: e.RetryAfter.Milliseconds()}
	if e.Err != nil {
		j.Cause = e.Err.Error()
	}
	return json.Marshal(j)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (e *Error) UnmarshalJSON(data []byte) error {
	var j errorJSON
	if err := json.Unmarshal(data, &j); err != nil {
		return err
	}
	*e = Error(j.errorFields)
	e.RetryAfter = time.Duration(j.RetryAfterMS) * time.Millisecond
	if j.Cause != "" {
		e.Err = errors.New(j.Cause)
	}
	return nil
}

// A Fault is the kind of an [Error]. An empty one is unknown.
type Fault string

// The faults.
const (
	FaultAuth         Fault = "auth"          // the key is missing, wrong or not allowed
	FaultNoCredit     Fault = "no_credit"     // the account cannot pay; waiting does not help
	FaultNoModel      Fault = "no_model"      // the engine does not have the model
	FaultRateLimit    Fault = "rate_limit"    // too many requests or tokens for now
	FaultOverload     Fault = "overload"      // the engine is busy or failing
	FaultContextFull  Fault = "context_full"  // the request is too large; a smaller one may work
	FaultNoTools      Fault = "no_tools"      // the model cannot be offered tools
	FaultUnreachable  Fault = "unreachable"   // no response came
	FaultBrokenStream Fault = "broken_stream" // the reply was cut or went silent
	FaultBadRequest   Fault = "bad_request"   // the engine refused the request
	FaultBadReply     Fault = "bad_reply"     // the reply cannot be read, or is too large
)
