// The route on the map, with a slice of the ground round the bot while it is below.

const PICTURES = new Map();
const LEAST_BLOCKS_SHOWN = 56;

/** Null until it has been decoded, after which the page is drawn again. */
function picture(number) {
  if (!PICTURES.has(number)) {
    const src = `data:image/png;base64,${DATA.pictures[number]}`;
    PICTURES.set(number, Object.assign(new Image(), { onload: redraw, src }));
  }
  return PICTURES.get(number).naturalWidth ? PICTURES.get(number) : null;
}

class RouteMap {
  constructor(run) {
    this.run = run;
    this.canvas = make("canvas");
    this.canvas.ariaLabel = "The route on a map, north at the top";
    const zoom = (factor) => () => {
      const { x, z } = this.here ?? this.camera;
      this.look({ x, z, scale: clamp(this.camera.scale * factor, 0.01, 32) });
    };
    const zooming = make(
      ".zoom",
      button("", "+", zoom(1.6)),
      button("", "−", zoom(1 / 1.6)),
      button("", "Fit", () => this.look(null)),
    );
    this.element = make(".map", this.canvas, zooming);
    this.canvas.onpointermove = ({ buttons, movementX, movementY }) => {
      if (!buttons || !this.camera) return;
      const { x, z, scale } = this.camera;
      this.look({ x: x - movementX / scale, z: z - movementY / scale, scale });
    };
  }

  look(camera) {
    this.chosen = camera;
    redraw();
  }

  draw(time) {
    const { brush, width, height } = brushFor(this.canvas);
    const here = sampleAt(this.run, time);
    if (!here) return;
    if (here.dimension !== this.here?.dimension) this.chosen = null;
    const route = this.run.track.filter((each) => each.dimension === here.dimension);
    const { x, z, scale } = (this.camera = this.chosen ?? fitted(route, width, height));
    const place = (at) => [width / 2 + (at.x - x) * scale, height / 2 + (at.z - z) * scale];
    Object.assign(this, { brush, here, place });

    brush.imageSmoothingEnabled = scale < 1;
    for (const sheet of this.run.sheets) this.drawSheet(sheet);
    this.drawSlice(time, width, height);
    if (this.run.is_sketch) brush.setLineDash([2, 8]);
    this.drawRoute(route, "#ffffff70", 1.5);
    const done = [...route.slice(0, indexAt(route, time) + 1), here];
    this.drawRoute(done, "#10161fb0", 5);
    this.drawRoute(done, "#ffffff", 2.5);
    brush.setLineDash([]);
    this.drawPin(route[0], 4.5, "#10161f");
    for (const mark of this.run.marks.filter((each) => each.time <= time)) {
      const radius = { hurt: 3.5, death: 8 }[mark.kind];
      if (radius) this.drawPin(sampleAt(this.run, mark.time), radius, "#e5322d");
    }
    this.drawPin(here, 7, "#ffc531");
    drawScaleBar(brush, scale, height);
  }

  drawSheet(sheet) {
    const image = sheet.dimension === this.here.dimension && picture(sheet.png);
    if (!image) return;
    const [left, top] = this.place(sheet).map(Math.round);
    const corner = { x: sheet.x + image.width, z: sheet.z + image.height };
    const [right, bottom] = this.place(corner).map(Math.round);
    this.brush.drawImage(image, left, top, right - left, bottom - top);
  }

  drawSlice(time, width, height) {
    const { brush, run } = this;
    const slice = run.slices[indexAt(run.slices, time, (each) => each.start)];
    const image = slice && time <= slice.end && picture(slice.sheet.png);
    if (!image) return;
    const half = image.width / 2;
    const centre = this.place({ x: slice.sheet.x + half, z: slice.sheet.z + half });
    brush.fillStyle = "#10161f50";
    brush.fillRect(0, 0, width, height);
    brush.save();
    brush.beginPath();
    brush.arc(...centre, half * this.camera.scale, 0, 2 * Math.PI);
    Object.assign(brush, { strokeStyle: "#ffffffc0", lineWidth: 3 }).stroke();
    brush.clip();
    this.drawSheet(slice.sheet);
    brush.restore();
  }

  drawRoute(samples, strokeStyle, lineWidth) {
    const { brush } = this;
    brush.beginPath();
    samples.forEach((sample, index) => {
      const joined = index > 0 && isWalked(samples[index - 1], sample);
      brush[joined ? "lineTo" : "moveTo"](...this.place(sample));
    });
    Object.assign(brush, { strokeStyle, lineWidth }).stroke();
  }

  drawPin(sample, radius, fillStyle) {
    if (sample.dimension !== this.here.dimension) return;
    const brush = Object.assign(this.brush, { fillStyle, strokeStyle: "#ffffff", lineWidth: 1.5 });
    brush.beginPath();
    brush.arc(...this.place(sample), radius, 0, 2 * Math.PI);
    brush.fill();
    brush.stroke();
  }
}

function extent(samples, axis) {
  const widen = ([low, high], each) => [Math.min(low, each[axis]), Math.max(high, each[axis])];
  return samples.reduce(widen, [Infinity, -Infinity]);
}

function fitted(route, width, height) {
  const [[west, east], [north, south]] = [extent(route, "x"), extent(route, "z")];
  const blocks = (size) => Math.max(1.1 * size + 24, LEAST_BLOCKS_SHOWN);
  const scale = Math.min(width / blocks(east - west), height / blocks(south - north));
  return { x: (west + east) / 2, z: (north + south) / 2, scale };
}

function drawScaleBar(brush, scale, height) {
  const blocks = 2 ** Math.round(Math.log2(64 / scale));
  const label = `${blocks} blocks`;
  brush.fillStyle = "#10161fb8";
  brush.beginPath();
  brush.roundRect(10, height - 34, blocks * scale + brush.measureText(label).width + 28, 24, 6);
  brush.fill();
  brush.fillStyle = "#ffffff";
  brush.fillRect(20, height - 23, blocks * scale, 2);
  brush.fillText(label, 28 + blocks * scale, height - 21);
}
