// Changing a terrain.
using System;
using static Wormcast.Calls;
using static Wormcast.Native;

namespace Wormcast
{
    public unsafe partial class Terrain
    {
        public WcEdit Carve(WcShape shape, WcCut? cut = null)
        {
            var chosen = cut ?? wc_cut_default();
            WcEdit edit;
            Check(wc_terrain_carve(handle, &shape, &chosen, &edit));
            return edit;
        }

        public WcEdit Stamp(Stamp stamp, WcPixel centre, WcCut? cut = null)
        {
            var chosen = cut ?? wc_cut_default();
            WcEdit edit;
            Check(wc_terrain_stamp(handle, stamp.handle, centre, &chosen, &edit));
            return edit;
        }

        /// <summary>Carves, and lists the removed pixels.</summary>
        public WcDebris[] CarveDebris(WcShape shape)
        {
            var cut = wc_cut_default();
            cut.debris = true;
            var edit = Carve(shape, cut);
            return Copy(edit.debris_count, index => edit.debris[index]);
        }

        public WcEdit Fill(WcShape shape, int material, int replace = WC_REPLACE_AIR)
        {
            WcEdit edit;
            Check(wc_terrain_fill(handle, &shape, material, replace, &edit));
            return edit;
        }

        public WcEdit Paint(WcShape shape, WcColour colour)
        {
            WcEdit edit;
            Check(wc_terrain_paint(handle, &shape, colour, &edit));
            return edit;
        }

        public WcEdit PlaceImage(Image image, WcPixel at, int material, int replace = WC_REPLACE_AIR)
        {
            WcEdit edit;
            Check(wc_terrain_place_image(handle, image.handle, at, material, replace, &edit));
            return edit;
        }

        public WcEdit Restore(WcShape shape, Terrain earlier)
        {
            WcEdit edit;
            Check(wc_terrain_restore(handle, &shape, earlier.handle, &edit));
            return edit;
        }

        public WcEdit RemoveIslands(WcRect area, int maxPixels)
        {
            WcEdit edit;
            Check(wc_terrain_remove_islands(handle, area, maxPixels, &edit));
            return edit;
        }

        public WcEdit SetMaterials(WcRect area, byte[] materials)
        {
            WcEdit edit;
            fixed (byte* bytes = materials)
                Check(wc_terrain_set_materials(handle, area, bytes, Size(materials), &edit));
            return edit;
        }

        public WcEdit Loosen(WcShape shape)
        {
            WcEdit edit;
            Check(wc_terrain_loosen(handle, &shape, &edit));
            return edit;
        }

        public long Pour(WcShape shape)
        {
            long pixels;
            Check(wc_terrain_pour(handle, &shape, &pixels));
            return pixels;
        }

        public long Drain(WcShape shape)
        {
            long pixels;
            Check(wc_terrain_drain(handle, &shape, &pixels));
            return pixels;
        }

        public WcFlow Flow(params WcRect[] boxes)
        {
            WcFlow flow;
            fixed (WcRect* first = boxes)
                Check(wc_terrain_flow(handle, first, boxes.Length, &flow));
            return flow;
        }
    }

    public partial struct WcCut
    {
        public static WcCut Default => wc_cut_default();
    }

    public unsafe partial struct WcShape
    {
        public static WcShape Circle(WcPixel centre, int radius) => wc_circle(centre, radius);

        public static WcShape Rectangle(WcRect area) => wc_rectangle(area);

        public static WcShape Capsule(WcPixel from, WcPixel to, int radius) => wc_capsule(from, to, radius);

        public static WcShape Polygon(params WcPixel[] corners)
        {
            WcShape shape;
            fixed (WcPixel* first = corners)
                Check(wc_polygon(first, corners.Length, &shape));
            return shape;
        }
    }

    /// <summary>A picture that never changes.</summary>
    public sealed unsafe class Image : IDisposable
    {
        internal WcImage* handle;

        internal Image(WcImage* handle)
        {
            this.handle = handle;
        }

        /// <summary>One that was disposed of must not pass for none.</summary>
        internal static WcImage* Optional(Image image)
        {
            if (image != null && image.handle == null)
                throw new WormcastException(WC_ERROR_INVALID, "the image has been disposed of");
            return image == null ? null : image.handle;
        }

        public static Image New(int width, int height, byte[] rgba)
        {
            WcImage* made;
            fixed (byte* bytes = rgba)
                Check(wc_image_new(width, height, bytes, Size(rgba), &made));
            return new Image(made);
        }

        public static Image Read(byte[] file)
        {
            WcImage* made;
            fixed (byte* bytes = file)
                Check(wc_image_read(bytes, Size(file), &made));
            return new Image(made);
        }

        public WcRect Bounds
        {
            get
            {
                WcRect bounds;
                Check(wc_image_bounds(handle, &bounds));
                return bounds;
            }
        }

        public Image Posed(float angle, WcVec scale)
        {
            WcImage* made;
            Check(wc_image_posed(handle, angle, scale, &made));
            return new Image(made);
        }

        public void Dispose()
        {
            wc_image_free(handle);
            handle = null;
        }
    }

    /// <summary>An explosion image.</summary>
    public sealed unsafe class Stamp : IDisposable
    {
        internal WcStamp* handle;

        internal Stamp(WcStamp* handle)
        {
            this.handle = handle;
        }

        public static Stamp Crater(int radius)
        {
            WcStamp* made;
            Check(wc_stamp_crater(radius, &made));
            return new Stamp(made);
        }

        public static Stamp New(Image image)
        {
            WcStamp* made;
            Check(wc_stamp_new(image.handle, &made));
            return new Stamp(made);
        }

        public static Stamp Keyed(Image image, WcColour hole)
        {
            WcStamp* made;
            Check(wc_stamp_keyed(image.handle, hole, &made));
            return new Stamp(made);
        }

        public void Dispose()
        {
            wc_stamp_free(handle);
            handle = null;
        }
    }
}
