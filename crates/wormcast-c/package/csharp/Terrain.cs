// Making, saving and drawing a terrain.
using System;
using static Wormcast.Calls;
using static Wormcast.Native;

namespace Wormcast
{
    /// <summary>A map of pixels, each of one material.</summary>
    public sealed unsafe partial class Terrain : IDisposable
    {
        internal WcTerrain* handle;

        internal Terrain(WcTerrain* handle)
        {
            this.handle = handle;
        }

        public static Terrain New(int width, int height)
        {
            WcTerrain* made;
            Check(wc_terrain_new(width, height, &made));
            return new Terrain(made);
        }

        public static Terrain Generate(int width, int height, int style, ulong seed)
        {
            WcTerrain* made;
            Check(wc_terrain_generate(width, height, style, seed, &made));
            return new Terrain(made);
        }

        public static Terrain Open(string path, WcLoader? loader = null, Image mask = null)
        {
            var chosen = WithMask(loader, mask);
            WcTerrain* made;
            fixed (byte* text = Utf8(path))
                Check(wc_terrain_open(text, &chosen, &made));
            return new Terrain(made);
        }

        public static Terrain Read(string name, byte[] file, WcLoader? loader = null, Image mask = null)
        {
            var chosen = WithMask(loader, mask);
            WcTerrain* made;
            fixed (byte* text = Utf8(name), bytes = file)
                Check(wc_terrain_read(text, bytes, Size(file), &chosen, &made));
            return new Terrain(made);
        }

        public static Terrain ReadImage(Image image, WcLoader? loader = null, Image mask = null)
        {
            var chosen = WithMask(loader, mask);
            WcTerrain* made;
            Check(wc_terrain_read_image(image.handle, &chosen, &made));
            return new Terrain(made);
        }

        static WcLoader WithMask(WcLoader? loader, Image mask)
        {
            var chosen = loader ?? wc_loader_default();
            chosen.mask = Image.Optional(mask);
            return chosen;
        }

        public string Warnings
        {
            get
            {
                byte* text;
                Check(wc_terrain_warnings(handle, &text));
                return Text(text);
            }
        }

        public WcRect Bounds
        {
            get
            {
                WcRect bounds;
                Check(wc_terrain_bounds(handle, &bounds));
                return bounds;
            }
        }

        public int Walls
        {
            get
            {
                int walls;
                Check(wc_terrain_walls(handle, &walls));
                return walls;
            }
            set { Check(wc_terrain_set_walls(handle, value)); }
        }

        public ulong Checksum()
        {
            ulong checksum;
            Check(wc_terrain_checksum(handle, &checksum));
            return checksum;
        }

        public Terrain Clone()
        {
            WcTerrain* clone;
            Check(wc_terrain_clone(handle, &clone));
            return new Terrain(clone);
        }

        public void Save(string path)
        {
            fixed (byte* text = Utf8(path))
                Check(wc_terrain_save(handle, text));
        }

        public byte[] ToWcmap()
        {
            WcBytes bytes;
            Check(wc_terrain_to_wcmap(handle, &bytes));
            return Take(bytes);
        }

        public byte[] PatchSince(Terrain older)
        {
            WcBytes bytes;
            Check(wc_terrain_patch_since(handle, older.handle, &bytes));
            return Take(bytes);
        }

        public void ApplyPatch(byte[] patch, ulong memoryLimit = 0)
        {
            fixed (byte* bytes = patch)
                Check(wc_terrain_apply_patch(handle, bytes, Size(patch), memoryLimit));
        }

        public WcMaterialSpec Spec(int material)
        {
            WcMaterialSpec spec;
            Check(wc_terrain_spec(handle, material, &spec));
            return spec;
        }

        public void Define(int material, WcMaterialSpec spec) => Check(wc_terrain_define(handle, material, &spec));

        public void SetLook(int material, WcColour colour, Image texture = null)
        {
            Check(wc_terrain_set_look(handle, material, colour, Image.Optional(texture)));
        }

        public void SetArt(Image front, Image back = null)
        {
            Check(wc_terrain_set_art(handle, Image.Optional(front), Image.Optional(back)));
        }

        public void WriteRgba(WcRect area, byte[] picture)
        {
            fixed (byte* pixels = picture)
                Check(wc_terrain_write_rgba(handle, area, pixels, Size(picture)));
        }

        public void UpdateRgba(WcRect area, byte[] picture)
        {
            fixed (byte* pixels = picture)
                Check(wc_terrain_update_rgba(handle, area, pixels, Size(picture)));
        }

        public void WriteMaterials(WcRect area, byte[] picture)
        {
            fixed (byte* pixels = picture)
                Check(wc_terrain_write_materials(handle, area, pixels, Size(picture)));
        }

        public void Dispose()
        {
            wc_terrain_free(handle);
            handle = null;
        }
    }

    public partial struct WcLoader
    {
        public static WcLoader Default => wc_loader_default();
    }

    /// <summary>Follows a terrain's changes for one reader, such as a texture.</summary>
    public sealed unsafe class Watcher : IDisposable
    {
        internal WcWatcher* handle;

        internal Watcher(WcWatcher* handle)
        {
            this.handle = handle;
        }

        public static Watcher New(bool collisionOnly = false, int gridSide = 0)
        {
            WcWatcher* made;
            Check(wc_watcher_new(collisionOnly, gridSide, &made));
            return new Watcher(made);
        }

        public WcRect[] Changes(Terrain terrain)
        {
            WcRect* areas;
            int count;
            Check(wc_watcher_changes(handle, terrain.handle, &areas, &count));
            var lent = areas;
            return Copy(count, index => lent[index]);
        }

        public void Dispose()
        {
            wc_watcher_free(handle);
            handle = null;
        }
    }
}
