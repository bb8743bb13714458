// Package release holds the tests of what a release promises: that its API
// stays, that its README is true, and that it installs.
package release
