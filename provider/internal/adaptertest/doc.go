// Package adaptertest holds the tests that span all the adapters. It has no code.
package adaptertest
