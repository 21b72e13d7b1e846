//! One picture in every depth, palette and compression that the decoders take.

use std::io::Write;

use image::{ImageFormat, RgbImage, RgbaImage};
use wormcast::Colour;

use super::pictures::{chunk, encode};

/// A description of the encoding, and the bytes.
pub type Files = Vec<(String, Vec<u8>)>;

/// A picture as palette indices. Its colours are opaque, or else `[0; 4]`.
pub struct Drawing {
    palette: Vec<Colour>,
    size: [u32; 2],
    indices: Vec<u8>,
}

impl Drawing {
    pub fn of(palette: Vec<Colour>, size: [u32; 2], index: impl Fn(u32, u32) -> u8) -> Self {
        let indices = (0..size[0] * size[1]).map(|at| index(at % size[0], at / size[0])).collect();
        Self { palette, size, indices }
    }

    /// Every lossless file that can hold it. A 16-bit BMP rounds its colours.
    pub fn files(&self) -> Files {
        let mut files = self.indexed_files();
        files.extend(self.direct_pngs());
        files.extend(self.direct_bmps());
        files.push(("WebP".into(), self.webp()));
        files
    }

    /// The files that keep its indices. The first is a PNG.
    pub fn indexed_files(&self) -> Files {
        let depths = || [1, 2, 4, 8].into_iter().filter(|depth| self.palette.len() <= 1 << depth);
        let alphas = Vec::from_iter(self.palette.iter().map(|colour| colour[3]));
        let mut chunks = chunk(b"PLTE", &self.rgb_palette());
        chunks.extend(if self.is_opaque() { Vec::new() } else { chunk(b"tRNS", &alphas) });
        let mut files = Files::new();
        for depth in depths() {
            files.extend(self.pngs(3, depth, &chunks, |index| vec![index.into()]));
        }
        for (is_local, is_interlaced) in [(false, false), (true, false), (false, true)] {
            let name = format!("GIF, local palette {is_local}, interlaced {is_interlaced}");
            files.push((name, self.gif(is_local, is_interlaced)));
        }
        for depth in depths().filter(|_| self.is_opaque()) {
            files.extend(self.plain_bmps(depth, |index| vec![index.into()]));
            if depth >= 4 {
                let file = self.bmp(40, depth, 1 + u32::from(depth == 4), &[], 1, self.runs(depth));
                files.push((format!("{depth}-bit run-length BMP"), file));
            }
        }
        files
    }

    pub fn webp(&self) -> Vec<u8> {
        encode(self.rgba(), ImageFormat::WebP)
    }

    /// Returns `None` if it has transparency.
    pub fn jpeg(&self) -> Option<Vec<u8>> {
        let rgb: RgbImage = image::DynamicImage::from(self.rgba()).into_rgb8();
        let mut jpeg = Vec::new();
        image::codecs::jpeg::JpegEncoder::new_with_quality(&mut jpeg, 92)
            .encode_image(&rgb)
            .unwrap();
        self.is_opaque().then_some(jpeg)
    }

    fn rgba(&self) -> RgbaImage {
        let bytes = self.indices.iter().flat_map(|&index| self.colour(index)).collect();
        RgbaImage::from_raw(self.size[0], self.size[1], bytes).unwrap()
    }

    fn colour(&self, index: u8) -> Colour {
        self.palette[usize::from(index)]
    }

    fn uses(&self, test: impl Fn(Colour) -> bool) -> bool {
        self.indices.iter().any(|&index| test(self.colour(index)))
    }

    fn is_opaque(&self) -> bool {
        !self.uses(|colour| colour[3] == 0)
    }

    fn rgb_palette(&self) -> Vec<u8> {
        self.palette.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect()
    }

    fn rows(&self) -> std::slice::Chunks<'_, u8> {
        self.indices.chunks(self.size[0] as usize)
    }

    fn direct_pngs(&self) -> Files {
        let is_grey = !self.uses(|[r, g, b, _]| r != g || g != b);
        let kinds: [(u8, &[usize], &[u8]); 4] = [
            (0, &[0], &[1, 2, 4, 8, 16]),
            (2, &[0, 1, 2], &[8, 16]),
            (4, &[0, 3], &[8, 16]),
            (6, &[0, 1, 2, 3], &[8, 16]),
        ];
        let mut files = Files::new();
        for (kind, channels, depths) in kinds.into_iter().filter(|kind| is_grey || kind.1.len() > 2)
        {
            // Without an alpha channel, a chunk names black as transparent.
            let is_keyed = !self.is_opaque() && !channels.contains(&3);
            let key = if is_keyed { chunk(b"tRNS", &vec![0; channels.len() * 2]) } else { vec![] };
            for &depth in depths {
                let scaled = |level: u8| u32::from(level) * ((1 << depth) - 1);
                if !self.uses(|colour| !scaled(colour[0]).is_multiple_of(255)) {
                    let samples = |index| {
                        channels.iter().map(|&at| scaled(self.colour(index)[at]) / 255).collect()
                    };
                    files.extend(self.pngs(kind, depth, &key, samples));
                }
            }
        }
        files
    }

    /// One file stored plainly, and one interlaced and compressed.
    fn pngs(&self, kind: u8, depth: u8, chunks: &[u8], samples: impl Fn(u8) -> Vec<u32>) -> Files {
        // Each pass is its first column and row, and the steps between them.
        let adam7 = [
            [0, 0, 8, 8],
            [4, 0, 8, 8],
            [0, 4, 4, 8],
            [2, 0, 4, 4],
            [0, 2, 2, 4],
            [1, 0, 2, 2],
            [0, 1, 1, 2],
        ];
        let file = |(interlace, passes): (u8, &[[usize; 4]])| {
            let level = flate2::Compression::new(interlace.into());
            let mut data = flate2::write::ZlibEncoder::new(Vec::new(), level);
            for &[x, y, dx, dy] in passes {
                for row in self.rows().skip(y).step_by(dy) {
                    let row = row.iter().skip(x).step_by(dx).flat_map(|&index| samples(index));
                    data.write_all(&[vec![0], packed(row, depth)].concat()).unwrap();
                }
            }
            let size = self.size.map(u32::to_be_bytes).concat();
            let header = chunk(b"IHDR", &[&size[..], &[depth, kind, 0, 0, interlace]].concat());
            let [data, end] = [chunk(b"IDAT", &data.finish().unwrap()), chunk(b"IEND", &[])];
            let name = format!("{depth}-bit PNG of colour type {kind}, interlace {interlace}");
            (name, [b"\x89PNG\r\n\x1a\n", &header[..], chunks, &data, &end].concat())
        };
        [(0, &[[0, 0, 1, 1]][..]), (1, &adam7)].map(file).into()
    }

    fn gif(&self, is_local: bool, is_interlaced: bool) -> Vec<u8> {
        let [width, height] = self.size.map(|side| side as u16);
        let passes: &[_] =
            if is_interlaced { &[(0, 8), (4, 8), (2, 4), (1, 2)] } else { &[(0, 1)] };
        let rows = passes.iter().flat_map(|&(first, step)| self.rows().skip(first).step_by(step));
        let frame = gif::Frame {
            width,
            height,
            interlaced: is_interlaced,
            transparent: self.palette.iter().position(|colour| colour[3] == 0).map(|at| at as u8),
            palette: is_local.then(|| self.rgb_palette()),
            buffer: rows.flatten().copied().collect(),
            ..gif::Frame::default()
        };
        let global = if is_local { vec![9; 6] } else { self.rgb_palette() };
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &global).unwrap();
        encoder.write_frame(&frame).unwrap();
        encoder.into_inner().unwrap()
    }

    fn direct_bmps(&self) -> Files {
        let fields = |masks: &[u32], bytes: usize, index: u8| -> Vec<u32> {
            let channels = masks.iter().zip(self.colour(index));
            let field = |(mask, level): (&u32, u8)| {
                u32::from(level) >> (8 - mask.count_ones()) << mask.trailing_zeros()
            };
            channels.map(field).sum::<u32>().to_le_bytes()[..bytes]
                .iter()
                .map(|&b| b.into())
                .collect()
        };
        let mut files = Files::new();
        let argb = [0xff_0000, 0xff00, 0xff, 0xff00_0000];
        let mut with_masks = |header, depth: u8, masks: &[u32]| {
            let rows = self.bmp_rows(8, 1, |index| fields(masks, usize::from(depth / 8), index));
            files.push((
                format!("{depth}-bit BMP with masks"),
                self.bmp(header, depth, 3, masks, 1, rows),
            ));
        };
        with_masks(108, 32, &argb);
        if self.is_opaque() {
            with_masks(40, 16, &[0xf800, 0x7e0, 0x1f]);
            files.extend(self.plain_bmps(16, |index| fields(&[0x7c00, 0x3e0, 0x1f], 2, index)));
            files.extend(self.plain_bmps(24, |index| fields(&argb[..3], 3, index)));
            files.extend(self.plain_bmps(32, |index| fields(&argb[..3], 4, index)));
        }
        files
    }

    /// With each kind of header, and with the rows in each order.
    fn plain_bmps(&self, depth: u8, samples: impl Fn(u8) -> Vec<u32>) -> Files {
        let has_core_form = matches!(depth, 1 | 4 | 8 | 24);
        let forms = [(40, 1), (124, -1), (12, 1)].into_iter();
        let file = |(header, direction)| {
            let rows = self.bmp_rows(depth.min(8), direction, &samples);
            let file = self.bmp(header, depth, 0, &[], direction, rows);
            (format!("{depth}-bit BMP with a header of {header} bytes"), file)
        };
        forms.filter(|form| form.0 != 12 || has_core_form).map(file).collect()
    }

    /// `direction` is 1 for rows from the bottom up, and -1 for rows from the top down.
    fn bmp_rows(&self, bits: u8, direction: i32, samples: impl Fn(u8) -> Vec<u32>) -> Vec<u8> {
        let padded = |row: &[u8]| {
            let mut row = packed(row.iter().flat_map(|&index| samples(index)), bits);
            row.resize(row.len().next_multiple_of(4), 0);
            row
        };
        match direction {
            1 => self.rows().rev().flat_map(padded).collect(),
            _ => self.rows().flat_map(padded).collect(),
        }
    }

    /// Rows of counts and indices, for a run-length BMP.
    fn runs(&self, depth: u8) -> Vec<u8> {
        let mut data = Vec::new();
        for row in self.rows().rev() {
            for run in row.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(254)) {
                data.extend([run.len() as u8, if depth == 4 { run[0] * 0x11 } else { run[0] }]);
            }
            data.extend([0, 0]);
        }
        [data, vec![0, 1]].concat()
    }

    fn bmp(
        &self,
        header_bytes: u32,
        depth: u8,
        compression: u32,
        masks: &[u32],
        direction: i32,
        data: Vec<u8>,
    ) -> Vec<u8> {
        let [width, height] = self.size;
        let is_core = header_bytes == 12;
        let palette = if depth <= 8 { &self.palette[..] } else { &[] };
        let planes_and_depth = 1 | u32::from(depth) << 16;
        let signed_height = (height as i32 * direction) as u32;
        let mut words = match is_core {
            true => vec![header_bytes, width | height << 16, planes_and_depth],
            false => vec![header_bytes, width, signed_height, planes_and_depth, compression],
        };
        if !is_core {
            words.extend([data.len() as u32, 0, 0, palette.len() as u32, 0].iter().chain(masks));
            words.resize(words.len().max(header_bytes as usize / 4), 0);
        }
        let mut headers = Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
        for &[r, g, b, _] in palette {
            headers.extend(&[b, g, r, 0][..if is_core { 3 } else { 4 }]);
        }
        if is_core && depth <= 8 {
            headers.resize(12 + (3 << depth), 0);
        }
        let offset = 14 + headers.len() as u32;
        let start = [offset + data.len() as u32, 0, offset].map(u32::to_le_bytes).concat();
        [b"BM", &start[..], &headers, &data].concat()
    }
}

/// Samples of `depth` bits each, highest bit first.
fn packed(samples: impl Iterator<Item = u32>, depth: u8) -> Vec<u8> {
    let bits = Vec::from_iter(
        samples.flat_map(|sample| (0..depth).rev().map(move |bit| sample >> bit & 1)),
    );
    let byte =
        |bits: &[u32]| bits.iter().zip((0..8).rev()).map(|(&bit, at)| (bit as u8) << at).sum();
    bits.chunks(8).map(byte).collect()
}
