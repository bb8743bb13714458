// Package picture judges the images of a question by their bytes.
//
// It reads only their headers, and does so by hand: asking the image packages
// for a size would link their whole decoders into every host.
package picture

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/senzoukria/sen/internal/lang"
	"github.com/senzoukria/sen/provider"
)

// The limits on a question's images.
const (
	maxImages = 4
	maxBytes  = 5 << 20
	maxSide   = 8000 // pixels
)

// Check returns a copy of images with each MediaType as its bytes show it, or
// an error that holds a [lang.Advice].
func Check(images []provider.Image) ([]provider.Image, error) {
	if len(images) > maxImages {
		return nil, &lang.Advice{Cause: fmt.Sprintf("a question takes %d images, not %d", maxImages, len(images)), Sentence: tooMany}
	}
	var checked []provider.Image
	for i, image := range images {
		reject := func(sentence lang.Text, cause string) error {
			return &lang.Advice{Cause: fmt.Sprintf("image %d %s", i+1, cause), Sentence: sentence}
		}
		switch mediaType, width, height := header(image.Data); {
		case width == 0 || height == 0:
			return nil, reject(unreadable, "is not a PNG, JPEG, GIF or WebP file")
		case len(image.Data) > maxBytes:
			return nil, reject(tooLarge, fmt.Sprintf("has %d bytes, over the limit of %d MiB", len(image.Data), maxBytes>>20))
		case max(width, height) > maxSide:
			return nil, reject(tooLarge, fmt.Sprintf("is %d by %d pixels, over the limit of %d a side", width, height, maxSide))
		default:
			checked = append(checked, provider.Image{MediaType: mediaType, Data: bytes.Clone(image.Data)})
		}
	}
	return checked, nil
}

// Tokens estimates what an image takes of a context window. The formula is
// Claude's: a token for each patch of 28 by 28 pixels, after a large image has
// been scaled down. Other engines take about as many, or fewer.
func Tokens(image *provider.Image) int {
	const patch, least, most = 28, 256, 4784
	_, width, height := header(image.Data)
	patches := func(side int) int { return (min(side, maxSide) + patch - 1) / patch }
	return min(max(patches(width)*patches(height), least), most)
}

// header returns an image's media type and size, which is 0 if data is not an
// image that engines take.
func header(data []byte) (mediaType string, width, height int) {
	// The first bytes are padded, so that a file that ends in them has no size.
	var head [30]byte
	copy(head[:], data)
	big, little := binary.BigEndian, binary.LittleEndian
	webp := string(head[:4]) == "RIFF" && string(head[8:12]) == "WEBP"
	switch chunk := string(head[12:16]); {
	case string(head[:8]) == "\x89PNG\r\n\x1a\n" && chunk == "IHDR" && len(data) > len(head):
		mediaType, width, height = "image/png", int(big.Uint32(head[16:])), int(big.Uint32(head[20:]))
	case string(head[:6]) == "GIF87a" || string(head[:6]) == "GIF89a":
		mediaType, width, height = "image/gif", int(little.Uint16(head[6:])), int(little.Uint16(head[8:]))
	case string(head[:2]) == "\xff\xd8":
		mediaType = "image/jpeg"
		width, height = jpegSize(data)
	case webp && chunk == "VP8 ": // lossy: 14 bits each
		mediaType, width, height = "image/webp", int(little.Uint16(head[26:])&0x3fff), int(little.Uint16(head[28:])&0x3fff)
	case webp && chunk == "VP8L" && len(data) >= 25: // lossless: 14 bits each, less one
		bits := little.Uint32(head[21:])
		mediaType, width, height = "image/webp", int(bits&0x3fff)+1, int(bits>>14&0x3fff)+1
	case webp && chunk == "VP8X" && len(data) >= len(head): // extended: 24 bits each, less one
		mediaType, width, height = "image/webp", int(little.Uint32(head[24:])&0xffffff)+1, int(little.Uint32(head[26:])>>8)+1
	}
	return mediaType, max(width, 0), max(height, 0)
}

// jpegSize skips from segment to segment until the one that starts the frame.
func jpegSize(data []byte) (width, height int) {
	for at := 2; at+9 <= len(data) && data[at] == 0xff; {
		switch marker := data[at+1]; {
		case marker == 0xff: // padding
			at++
		case marker&0xf0 == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc:
			return int(binary.BigEndian.Uint16(data[at+7:])), int(binary.BigEndian.Uint16(data[at+5:]))
		default:
			at += 2 + int(binary.BigEndian.Uint16(data[at+2:]))
		}
	}
	return 0, 0
}

// ErrCannotSee is the error for a new image and an engine that takes none.
var ErrCannotSee = &lang.Advice{Cause: "the model cannot see images", Sentence: lang.Text{
	EN: "This model cannot see images; ask without the image, or choose another model.",
	ES: "Este modelo no puede ver imágenes; pregunta sin la imagen o elige otro modelo.",
	FR: "Ce modèle ne voit pas les images ; posez la question sans l'image ou choisissez un autre modèle.",
}}

var (
	tooMany = lang.Text{
		EN: "A question can have up to 4 images; remove some and ask again.",
		ES: "Una pregunta admite hasta 4 imágenes; quita alguna y pregunta de nuevo.",
		FR: "Une question accepte jusqu'à 4 images ; retirez-en et reposez la question.",
	}
	unreadable = lang.Text{
		EN: "That file is not an image that Sen can send; use PNG, JPEG, GIF or WebP.",
		ES: "Ese archivo no es una imagen que Sen pueda enviar; usa PNG, JPEG, GIF o WebP.",
		FR: "Ce fichier n'est pas une image que Sen peut envoyer ; utilisez PNG, JPEG, GIF ou WebP.",
	}
	tooLarge = lang.Text{
		EN: "The image is too large; keep it within 5 MB and 8000 pixels a side.",
		ES: "La imagen es demasiado grande; no debe pasar de 5 MB ni de 8000 píxeles de lado.",
		FR: "L'image est trop grande ; elle ne doit dépasser ni 5 Mo ni 8000 pixels de côté.",
	}
)
