// What the generated classes need. They wrap `Native`, which also has the constants, such as
// `WC_MATERIAL_DIRT`. The collector frees a handle, or `Dispose` does at once: using it afterwards throws.
// Start settings from their default, such as `WcCut.Default`, because `new` gives zeros.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using static Wormcast.Calls;

namespace Wormcast
{
    /// <summary>What a call throws. Its status is one of the WC_ERROR constants.</summary>
    public sealed class WormcastException : Exception
    {
        public readonly int Status;

        internal WormcastException(int status, string message) : base(message)
        {
            Status = status;
        }
    }

    internal static unsafe class Calls
    {
        /// <summary>A guess at what a handle holds, so that the collector does not let forgotten ones pile up.</summary>
        internal const long HandleBytes = 64 * 1024;

        internal static void Check(int status)
        {
            if (status != Native.WC_OK)
                throw new WormcastException(status, Managed(Native.wc_error_message()));
        }

        internal static string Managed(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
                length++;
            return Encoding.UTF8.GetString(text, length);
        }

        internal static byte[] Utf8(string text)
        {
            if (text == null || text.IndexOf('\0') >= 0)
                throw new WormcastException(Native.WC_ERROR_INVALID, "a text is null, or has a null character");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        internal static int Length(Array items) => items == null ? 0 : items.Length;

        internal static UIntPtr Size(int length) => (UIntPtr)(uint)length;

        internal static byte[] Managed(WcBytes bytes)
        {
            var copy = new byte[(int)bytes.size];
            Marshal.Copy((IntPtr)bytes.data, copy, 0, copy.Length);
            Native.wc_bytes_free(&bytes);
            return copy;
        }

        internal static Chain Managed(WcChain chain) => new Chain(chain);

        internal static Chunk Managed(WcChunk chunk) => new Chunk(chunk);

        internal static WcPixel[] Managed(WcConvex part)
        {
            var corners = new WcPixel[part.count];
            for (int index = 0; index < part.count; index++)
                corners[index] = ((WcPixel*)part.corners)[index];
            return corners;
        }

        /// <summary>Unlike `new T[count]`, this has one spelling for items that are arrays themselves.</summary>
        internal static T[] NewArray<T>(int count) => new T[count];

        /// <summary>An empty list becomes a null pointer, which the library refuses unless it may be left out.</summary>
        internal static void CheckLength(int length, int count, string name)
        {
            if (length != 0 && length < count)
                throw new WormcastException(Native.WC_ERROR_SHORT_BUFFER, $"`{name}` is too short");
        }
    }

    /// <summary>A stretch of surface that is of one material.</summary>
    public sealed unsafe class Chain
    {
        public readonly WcVec[] Points;
        public readonly WcVec Before, After;
        public readonly int Material;

        internal Chain(WcChain chain)
        {
            Points = new WcVec[chain.count];
            for (int index = 0; index < chain.count; index++)
                Points[index] = chain.points[index];
            Before = chain.before;
            After = chain.after;
            Material = chain.material;
        }
    }

    public sealed unsafe partial class Chunk : IDisposable
    {
        public readonly Terrain Terrain;
        public WcVec Corner;
        public float Angle;

        /// <summary>Makes any terrain a chunk, which then owns it.</summary>
        public Chunk(Terrain terrain, WcVec corner, float angle = 0)
        {
            Terrain = terrain;
            Corner = corner;
            Angle = angle;
        }

        internal Chunk(WcChunk chunk) : this(new Terrain(chunk.terrain), chunk.corner, chunk.angle) { }

        internal WcChunk Plain => new WcChunk { terrain = Terrain.handle, corner = Corner, angle = Angle };

        public void Dispose() => Terrain.Dispose();
    }

    public sealed unsafe partial class Terrain
    {
        /// <summary>Carves, and lists the removed pixels.</summary>
        public WcDebris[] CarveDebris(WcShape shape)
        {
            var cut = WcCut.Default;
            cut.debris = true;
            var edit = Carve(shape, cut);
            var debris = new WcDebris[edit.debris_count];
            for (int index = 0; index < debris.Length; index++)
                debris[index] = edit.debris[index];
            GC.KeepAlive(this);
            return debris;
        }

        /// <summary>Reads files that make one map together, given by name.</summary>
        public static Terrain ReadFolder(IDictionary<string, byte[]> files, WcLoader? loader = null, Image mask = null)
        {
            var pins = new List<GCHandle>();
            Func<byte[], IntPtr> pin = bytes =>
            {
                pins.Add(GCHandle.Alloc(bytes, GCHandleType.Pinned));
                return pins[pins.Count - 1].AddrOfPinnedObject();
            };
            try
            {
                var plain = new List<WcFile>();
                foreach (var file in files)
                    plain.Add(new WcFile { name = (byte*)pin(Utf8(file.Key)), bytes = (byte*)pin(file.Value), size = Size(Length(file.Value)) });
                var chosen = loader ?? WcLoader.Default;
                chosen.mask = Image.Pointer(mask);
                WcTerrain* made;
                fixed (WcFile* first = plain.ToArray())
                    Check(Native.wc_terrain_read_folder(first, plain.Count, &chosen, &made));
                return new Terrain(made);
            }
            finally
            {
                pins.ForEach(pinned => pinned.Free());
                GC.KeepAlive(mask);
            }
        }
    }
}
