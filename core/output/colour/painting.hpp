#pragma once

// Colouring where the pendulums lie: passes that an engine runs into planes of Format::colour.

#include "core/compute/resident/ensemble.hpp"
#include "core/output/colour/colouring.hpp"

namespace swingmap {

/// A cell's colour in a formula, which gets a Readout and then the colouring's tuning as inputs.
struct ShadedCell {
  ShadedCell(Formula& formula, const Kernel& kernel, Beyond edges, const shading::Rule& rule);

  Readout cell;
  shading::Tone<Expr> tone;
  Expr has_tone;  ///< 1, or 0 for a cell whose colour is not from the palette.
  Expr colour;
};

/// What decides the code of a formula that begins with a ShadedCell.
using ShadingKey = std::tuple<Kernel, Beyond, shading::Rule>;
ShadingKey shading_key(const Plan& plan, const Colouring& colouring);

/// Colours a settled part of an ensemble, or if `mirrored` its mirror image, a pixel for each cell.
/// In doubles the colours are exactly Colouring's; in floats they are within 1 of 255.
void paint_cells(const Ensemble& ensemble, const Area& part, bool mirrored,
                 const Colouring& colouring, Planes& picture, bool in_doubles = false);

/// The same, as `tone_depth` floats for paint_between().
inline constexpr std::size_t tone_depth = 4;
void write_tones(const Ensemble& ensemble, const Area& part, bool mirrored,
                 const Colouring& colouring, Planes& tones);

/// Enlarges a coarser grid. Between cells that still move together it colours the state between
/// theirs, which keeps stripes sharp and true; elsewhere it blends their colours.
void paint_between(Engine& engine, Source tones, const Colouring& colouring, const Area& area,
                   Planes& picture);

/// Moves and scales another picture, blending its pixels.
void paint_scaled(Engine& engine, Source other, const Area& area, Planes& picture);

/// Each pixel is the mean, in light, of `side` × `side` of the samples.
void paint_averaged(Engine& engine, const Planes& samples, int side, const Area& area,
                    Planes& picture);

/// Gives the planes the colours of an image of their size.
void paint_image(Engine& engine, const Image& image, Planes& picture);

/// The mean, in light, of `side` × `side` of an image's pixels.
Rgba average_colour(const Image& cells, Cell corner, int side);

/// Sets every number, or every packed colour.
void fill_area(Engine& engine, double value, const Area& area, Planes& planes);

}  // namespace swingmap
