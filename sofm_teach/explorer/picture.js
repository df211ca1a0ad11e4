// The browser's side of `picture.py`: show each frame in turn, and report clicks.

function render({ model, el }) {
  const image = Object.assign(new Image(), { className: "sofm-picture", alt: model.get("alt") });
  const caption = Object.assign(document.createElement("div"), { className: "sofm-status" });
  el.append(image, caption);

  async function show(png, words, count) {
    const old = image.src;
    image.src = URL.createObjectURL(new Blob([png], { type: "image/png" }));
    await new Promise((done) => (image.onload = image.onerror = done));
    URL.revokeObjectURL(old);
    caption.innerHTML = words;
    if (count % model.get("receipt_every") === 0) model.send({ shown: count });
  }

  // A new source cancels an image that is still loading, so frames wait their turn.
  let queue = Promise.resolve();
  function enqueue() {
    const frame = [model.get("value"), model.get("caption"), model.get("count")];
    queue = queue.then(() => show(...frame));
  }
  enqueue();
  model.on("change:count", enqueue);

  image.addEventListener("click", (event) => {
    const scale = image.naturalWidth / image.clientWidth; // a narrow window shrinks the picture
    model.send({ x: event.offsetX * scale, y: event.offsetY * scale });
  });
  return () => URL.revokeObjectURL(image.src);
}

export default { render };
