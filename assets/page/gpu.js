// Runs the printed shaders over planes of floats. shaders/prelude.glsl names their inputs.

/** @typedef {{texture: WebGLTexture | null, framebuffers: (WebGLFramebuffer | null)[]}} Planes */

/** All that WebGL2 promises. More layers than this are stepped in further passes. */
const DRAW_BUFFERS = 4;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Setting a canvas's size makes a new surface, even if that size is the old one.
 * @param {HTMLCanvasElement} canvas
 * @param {number[]} size
 */
function resize(canvas, [width, height]) {
  if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
}

/** @param {number} numbers */
function layersFor(numbers) {
  return Math.ceil(numbers / 4);
}

class Gpu {
  /**
   * Throws an Error that says what the browser lacks.
   * @param {HTMLCanvasElement} canvas
   */
  constructor(canvas) {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!gl) throw new Error("This browser has no WebGL2, or has it switched off.");
    if (!gl.getExtension("EXT_color_buffer_float")) {
      throw new Error("This browser can't draw into float textures (EXT_color_buffer_float).");
    }
    this.canvas = canvas;
    this.gl = gl;
    /** @type {number} */
    this.longestSide = Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), gl.getParameter(gl.MAX_RENDERBUFFER_SIZE));
    const passes = Math.ceil(layersFor(scene.recordSize) / DRAW_BUFFERS);
    this.stepping = Array.from({ length: passes }, (_, pass) => this.link("step-shader", DRAW_BUFFERS * pass));
    this.painting = this.link("paint-shader", 0);
    /** @type {WebGLSync | null} */
    this.fence = null;

    gl.disable(gl.DITHER);
    gl.activeTexture(gl.TEXTURE2);
    this.bindNewTexture(gl.TEXTURE_2D);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    const table = /** @type {HTMLImageElement} */ (element("table"));
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, table);
  }

  /**
   * @param {string} id
   * @param {number} firstLayer Of those that it writes.
   */
  link(id, firstLayer) {
    const gl = this.gl;
    const program = /** @type {WebGLProgram} */ (gl.createProgram());
    for (const source of ["cover-shader", id]) {
      const kind = source === id ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER;
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, String(element(source).textContent).replace("FIRST_LAYER 0", `FIRST_LAYER ${firstLayer}`));
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      throw new Error("This device could not compile the equations.");
    }
    gl.useProgram(program);
    ["port0", "port1", "table"].forEach((name, unit) => {
      gl.uniform1i(gl.getUniformLocation(program, name), unit);
    });
    return program;
  }

  /** @param {number} target */
  bindNewTexture(target) {
    const gl = this.gl;
    const texture = gl.createTexture();
    gl.bindTexture(target, texture);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    return texture;
  }

  /**
   * @param {Pair} size
   * @param {number} layers
   * @param {Float32Array | null} numbers Four for each cell, a layer at a time.
   * @param {boolean} isTarget
   * @returns {Planes}
   */
  makePlanes([columns, rows], layers, numbers, isTarget) {
    const gl = this.gl;
    const texture = this.bindNewTexture(gl.TEXTURE_2D_ARRAY);
    gl.texImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.RGBA32F, columns, rows, layers, 0, gl.RGBA, gl.FLOAT, numbers);
    const framebuffers = [];
    for (let first = 0; isTarget && first < layers; first += DRAW_BUFFERS) {
      framebuffers.push(gl.createFramebuffer());
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffers[framebuffers.length - 1]);
      const attachments = Array.from({ length: Math.min(layers - first, DRAW_BUFFERS) }, (_, i) => gl.COLOR_ATTACHMENT0 + i);
      attachments.forEach((attachment, i) => gl.framebufferTextureLayer(gl.FRAMEBUFFER, attachment, texture, 0, first + i));
      gl.drawBuffers(attachments);
      if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE && !gl.isContextLost()) {
        throw new Error("This device has too few float targets, or too little memory.");
      }
    }
    return { texture, framebuffers };
  }

  /** @param {Planes} planes */
  free(planes) {
    for (const framebuffer of planes.framebuffers) this.gl.deleteFramebuffer(framebuffer);
    this.gl.deleteTexture(planes.texture);
  }

  /**
   * @param {WebGLProgram} program
   * @param {Pair} size
   * @param {Planes[]} sources
   * @param {WebGLFramebuffer | null} target Null for the canvas.
   * @param {number[]} shared
   * @param {number} steps
   */
  run(program, size, sources, target, shared, steps) {
    const gl = this.gl;
    const at = (/** @type {string} */ name) => gl.getUniformLocation(program, name);
    gl.useProgram(program);
    sources.forEach((source, port) => {
      gl.activeTexture(gl.TEXTURE0 + port);
      gl.bindTexture(gl.TEXTURE_2D_ARRAY, source.texture);
      gl.uniform4f(at(`mappings[${port}]`), 0.5, 0.5, 1, 1);
      gl.uniform4i(at(`bounds[${port}]`), 0, 0, size[0], size[1]);
    });
    gl.uniform1fv(at("shared_numbers"), shared);
    gl.uniform1i(at("step_count"), steps);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.viewport(0, 0, size[0], size[1]);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /** Sends off the work so far. */
  submit() {
    this.gl.deleteSync(this.fence);
    this.fence = this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    this.gl.flush();
  }

  isBusy() {
    const gl = this.gl;
    return this.fence !== null && gl.getSyncParameter(this.fence, gl.SYNC_STATUS) !== gl.SIGNALED;
  }
}
