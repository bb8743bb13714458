// Package looptest holds the tests of package sen. They use only its public
// API, and stand here so that the root shows the library and nothing else.
package looptest
