import { $, el } from './dom.js';
import { say } from './words.js';

/** @typedef {{media_type: string, data: string}} Picture A file, in base64. */

// The library's limits, checked here too so that the trader hears of them at once.
const maxImages = 4;
const maxBytes = 5 << 20;

/** @type {Picture[]} those of the next question */
export const attached = [];

/** @param {Picture} image */
export function drawImage({ media_type, data }) {
  return el('img', { src: `data:${media_type};base64,${data}`, alt: say('screenshot') });
}

// takeImages returns the attached images, and leaves none.
export function takeImages() {
  const images = attached.splice(0);
  drawAttached();
  return images;
}

function drawAttached() {
  $('attached').replaceChildren(...attached.map((image, i) => el('button', {
    type: 'button',
    title: say('remove_image'),
    ariaLabel: say('remove_image'),
    onclick() {
      attached.splice(i, 1);
      drawAttached();
      $('question').focus();
    },
  }, drawImage(image))));
}

/** @param {File} file @returns {Promise<string>} empty if it cannot be read */
function base64(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result).split(',')[1] ?? '');
    reader.readAsDataURL(file);
  });
}

/** @param {File[]} files */
async function attach(files) {
  $('problem').textContent = '';
  for (const file of files) {
    const data = /^image\/(png|jpeg|gif|webp)$/.test(file.type) && file.size <= maxBytes && await base64(file);
    if (data && attached.length < maxImages) attached.push({ media_type: file.type, data });
    else $('problem').textContent = say(data ? 'too_many_images' : 'bad_image', file.name);
  }
  drawAttached();
}

$('attach').onclick = () => $('file').click();
$('file').onchange = () => {
  attach([...$('file').files]);
  $('file').value = ''; // so that the same file can be chosen again
};

// Cells copied from a spreadsheet come as text and as a picture. The text is what was meant.
document.addEventListener('paste', (event) => {
  const { files, types } = event.clipboardData;
  if (files.length === 0 || types.includes('text/plain') && types.includes('text/html')) return;
  event.preventDefault();
  attach([...files]);
});
