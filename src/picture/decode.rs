//! From the bytes of a file to its pixels, within limits on size and memory.

use std::fmt::Display;
use std::io::{Cursor, ErrorKind};

use anyhow::{Context, Error, Result, anyhow, ensure};
use torus_life::text::printable;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, SampleRatios};

use super::bitmap::{Bitmap, Orientation};
use super::format::PictureFormat;
use super::indexed::{Colour, Indexed, IndexedBuilder, check_size};

/// What a decoder may hold for a picture that does not come row by row.
const MAX_WORKING_BYTES: usize = 256 << 20;
/// A JPEG spends at least a bit on each block of 8x8 pixels.
const MAX_JPEG_PIXELS_PER_BYTE: usize = 8 * 64;

pub(super) struct Decoded {
    pub pixels: Indexed,
    pub orientation: Orientation,
}

pub(super) fn decode(format: PictureFormat, bytes: &[u8]) -> Result<Decoded> {
    match format {
        PictureFormat::Png => decode_png(bytes),
        PictureFormat::Gif => decode_gif(bytes),
        PictureFormat::Jpeg => decode_jpeg(bytes),
        PictureFormat::Unreadable(name) => Err(anyhow!("there is no decoder for {name}")),
    }
}

fn cut_short(format: PictureFormat) -> Error {
    anyhow!("the {format} picture is cut short: its file ends early")
}

fn damaged(format: PictureFormat, cause: impl Display) -> Error {
    let cause = printable(cause.to_string().trim_matches(['"', '.', '\n', ' ']));
    anyhow!("the {format} picture is damaged: {cause}")
}

fn check_working_memory(bytes: usize, what: &str) -> Result<()> {
    ensure!(bytes <= MAX_WORKING_BYTES, "too large: {what} of this size takes more than 256 MiB to decode");
    Ok(())
}

/// Damaged notes on a sound picture are no reason to refuse it.
fn orientation_in(exif: Option<&[u8]>) -> Orientation {
    let read = |exif: &[u8]| {
        let fields = exif::Reader::new().continue_on_error(true).read_raw(exif.to_vec());
        let fields = fields.or_else(|error| error.distill_partial_result(drop)).ok()?;
        fields.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
    };
    exif.and_then(read).map(Orientation::from_exif).unwrap_or_default()
}

/// `bytes` has pixels of so many `samples`: grey or RGB, and perhaps alpha.
fn push_pixels(pixels: &mut IndexedBuilder, bytes: &[u8], samples: usize) {
    for pixel in bytes.chunks_exact(samples) {
        pixels.push(match *pixel {
            [red, green, blue, alpha] => Colour::Opaque([red, green, blue]).with_alpha(alpha),
            [red, green, blue] => Colour::Opaque([red, green, blue]),
            [level, alpha] => Colour::grey(level).with_alpha(alpha),
            _ => Colour::grey(pixel[0]),
        });
    }
}

fn png_error(error: png::DecodingError) -> Error {
    match error {
        png::DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            cut_short(PictureFormat::Png)
        }
        png::DecodingError::LimitsExceeded => anyhow!("too large: the PNG picture has over 64 MiB of notes"),
        other => damaged(PictureFormat::Png, other),
    }
}

fn decode_png(bytes: &[u8]) -> Result<Decoded> {
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: 64 << 20 });
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(png_error)?.size();
    let mut pixels = IndexedBuilder::new(width as usize, height as usize)?;

    let mut reader = decoder.read_info().map_err(png_error)?;
    let samples = reader.output_color_type().0.samples();
    if reader.info().interlaced {
        let length = reader.output_buffer_size().unwrap_or(usize::MAX);
        check_working_memory(length, "an interlaced PNG")?;
        let mut frame = vec![0; length];
        reader.next_frame(&mut frame).map_err(png_error)?;
        push_pixels(&mut pixels, &frame, samples);
    } else {
        while let Some(row) = reader.next_row().map_err(png_error)? {
            push_pixels(&mut pixels, row.data(), samples);
        }
    }
    Ok(Decoded {
        pixels: pixels.finish()?,
        orientation: orientation_in(reader.info().exif_metadata.as_deref()),
    })
}

fn gif_error(error: gif::DecodingError) -> Error {
    match error {
        gif::DecodingError::UnexpectedEof => cut_short(PictureFormat::Gif),
        other => damaged(PictureFormat::Gif, other),
    }
}

/// The first frame is taken as the whole picture, even if it covers only a part.
fn decode_gif(bytes: &[u8]) -> Result<Decoded> {
    let mut decoder = gif::DecodeOptions::new().read_info(bytes).map_err(gif_error)?;
    check_size(decoder.width().max(1).into(), decoder.height().max(1).into())?;
    let frame = decoder.next_frame_info().map_err(gif_error)?.context("the GIF picture has no frame")?;
    let transparent = frame.transparent;
    let mut pixels = IndexedBuilder::new(frame.width.into(), frame.height.into())?;

    let mut colours = [Colour::Transparent; 256];
    for (colour, rgb) in colours.iter_mut().zip(decoder.palette().map_err(gif_error)?.as_chunks().0) {
        *colour = Colour::Opaque(*rgb);
    }
    if let Some(number) = transparent {
        colours[usize::from(number)] = Colour::Transparent;
    }
    let mut numbers = vec![0; decoder.buffer_size()];
    decoder.read_into_buffer(&mut numbers).map_err(gif_error)?;
    for number in numbers {
        pixels.push(colours[usize::from(number)]);
    }
    Ok(Decoded { pixels: pixels.finish()?, orientation: Orientation::default() })
}

fn jpeg_error(error: DecodeErrors) -> Error {
    match error {
        DecodeErrors::ExhaustedData | DecodeErrors::IoErrors(_) => cut_short(PictureFormat::Jpeg),
        DecodeErrors::Unsupported(_) => {
            anyhow!("this rare kind of JPEG cannot be read; save it again as JPEG or PNG")
        }
        other => damaged(PictureFormat::Jpeg, other),
    }
}

fn decode_jpeg(bytes: &[u8]) -> Result<Decoded> {
    // The size is checked below, with a better message.
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false));
    decoder.decode_headers().map_err(jpeg_error)?;
    let info = decoder.info().ok_or_else(|| cut_short(PictureFormat::Jpeg))?;
    let width = usize::from(info.width);
    let height = usize::from(info.height);
    check_size(width, height)?;
    if width * height / MAX_JPEG_PIXELS_PER_BYTE > bytes.len() {
        return Err(cut_short(PictureFormat::Jpeg));
    }

    // Asked for greys alone, the decoder reads past the end of a file whose colours are halved only in height.
    let has_greys = matches!(decoder.input_colorspace(), Some(ColorSpace::YCbCr | ColorSpace::Luma))
        && !matches!(info.sample_ratio, SampleRatios::V);
    let output = if has_greys { ColorSpace::Luma } else { ColorSpace::RGB };
    if decoder.buffers_all_coefficients() == Some(true) {
        let bytes_per_pixel = output.num_components() + size_of::<i16>() * usize::from(info.components);
        check_working_memory(width * height * bytes_per_pixel, "a progressive JPEG")?;
    }
    // Padding among the headers does no harm, but unless it is strict the decoder paints missing pixels grey.
    decoder.set_options(options.set_strict_mode(true).jpeg_set_out_colorspace(output));
    let values = decoder.decode().map_err(jpeg_error)?;

    let pixels = if has_greys && values.len() == width * height {
        Indexed::of_greys(Bitmap { width, height, values })
    } else {
        let mut pixels = IndexedBuilder::new(width, height)?;
        push_pixels(&mut pixels, &values, output.num_components());
        pixels.finish()?
    };
    Ok(Decoded { pixels, orientation: orientation_in(info.exif_data.as_deref()) })
}
