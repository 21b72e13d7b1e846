// Surfaces and chunks, for a physics engine.
using System;
using static Wormcast.Calls;
using static Wormcast.Native;

namespace Wormcast
{
    /// <summary>A stretch of surface that is of one material.</summary>
    public sealed unsafe class Chain
    {
        public readonly WcVec[] Points;
        public readonly WcVec Before, After;
        public readonly int Material;

        internal Chain(WcChain chain)
        {
            Points = Copy(chain.count, index => chain.points[index]);
            Before = chain.before;
            After = chain.after;
            Material = chain.material;
        }
    }

    /// <summary>The surface of what is solid, as chains.</summary>
    public sealed unsafe class Surface : IDisposable
    {
        internal WcSurface* handle;

        internal Surface(WcSurface* handle)
        {
            this.handle = handle;
        }

        public static Surface New(float tolerance = 1.5f, int layer = WC_LAYER_BODIES)
        {
            WcSurface* made;
            Check(wc_surface_new(tolerance, layer, &made));
            return new Surface(made);
        }

        public WcPixel[] Update(Terrain terrain)
        {
            WcPixel* items;
            int count;
            Check(wc_surface_update(handle, terrain.handle, &items, &count));
            var lent = items;
            return Copy(count, index => lent[index]);
        }

        public Chain[] Chains(WcPixel region)
        {
            var chains = Gather<WcChain>((items, count) =>
            {
                fixed (WcChain* buffer = items)
                    return wc_surface_chains(handle, region, buffer, items.Length, count);
            });
            return Array.ConvertAll(chains, chain => new Chain(chain));
        }

        public void Dispose()
        {
            wc_surface_free(handle);
            handle = null;
        }
    }

    /// <summary>A piece of a map, and where it now is.</summary>
    public sealed unsafe class Chunk : IDisposable
    {
        public readonly Terrain Terrain;
        public WcVec Corner;
        public float Angle;

        internal Chunk(WcChunk chunk)
        {
            Terrain = new Terrain(chunk.terrain);
            Corner = chunk.corner;
            Angle = chunk.angle;
        }

        internal WcChunk Plain => new WcChunk { terrain = Terrain.handle, corner = Corner, angle = Angle };

        public WcMass Mass(int layer = WC_LAYER_BODIES)
        {
            var plain = Plain;
            WcMass mass;
            Check(wc_chunk_mass(&plain, layer, &mass));
            return mass;
        }

        public WcPixel PixelAt(WcVec point)
        {
            var plain = Plain;
            WcPixel pixel;
            Check(wc_chunk_pixel_at(&plain, point, &pixel));
            return pixel;
        }

        public WcVec ToMap(WcVec point)
        {
            var plain = Plain;
            WcVec onMap;
            Check(wc_chunk_to_map(&plain, point, &onMap));
            return onMap;
        }

        public bool IsLostFrom(Terrain map)
        {
            var plain = Plain;
            bool isLost;
            Check(wc_chunk_is_lost_from(&plain, map.handle, &isLost));
            return isLost;
        }

        public Chunk[] Split()
        {
            var others = Gather<WcChunk>((items, count) =>
            {
                var plain = Plain;
                fixed (WcChunk* buffer = items)
                    return wc_chunk_split(&plain, buffer, items.Length, count);
            });
            return Array.ConvertAll(others, other => new Chunk(other));
        }

        public void Dispose() => Terrain.Dispose();
    }

    public partial struct WcAnchors
    {
        public static WcAnchors Default => wc_anchors_default();
    }

    /// <summary>Takes out whatever is cut loose.</summary>
    public sealed unsafe class Breaker : IDisposable
    {
        internal WcBreaker* handle;

        internal Breaker(WcBreaker* handle)
        {
            this.handle = handle;
        }

        public static Breaker New(WcAnchors? anchors = null)
        {
            var chosen = anchors ?? wc_anchors_default();
            WcBreaker* made;
            Check(wc_breaker_new(&chosen, &made));
            return new Breaker(made);
        }

        public Chunk[] Update(Terrain terrain)
        {
            WcChunk* items;
            int count;
            Check(wc_breaker_update(handle, terrain.handle, &items, &count));
            var lent = items;
            return Copy(count, index => new Chunk(lent[index]));
        }

        public Breaker Clone()
        {
            WcBreaker* clone;
            Check(wc_breaker_clone(handle, &clone));
            return new Breaker(clone);
        }

        public void Dispose()
        {
            wc_breaker_free(handle);
            handle = null;
        }
    }

    public unsafe partial class Terrain
    {
        public WcPixel[][] ConvexParts(WcRect area, float tolerance, int layer = WC_LAYER_BODIES)
        {
            var parts = Gather<WcConvex>((items, count) =>
            {
                fixed (WcConvex* buffer = items)
                    return wc_terrain_convex_parts(handle, area, tolerance, layer, buffer, items.Length, count);
            });
            return Array.ConvertAll(parts, Corners);
        }

        static WcPixel[] Corners(WcConvex part)
        {
            var corners = (WcPixel*)part.corners;
            return Copy(part.count, index => corners[index]);
        }

        public WcEdit PlaceChunk(Chunk chunk, int replace = WC_REPLACE_AIR)
        {
            var plain = chunk.Plain;
            WcEdit edit;
            Check(wc_terrain_place_chunk(handle, &plain, replace, &edit));
            return edit;
        }

        public bool Settle(Chunk chunk)
        {
            var plain = chunk.Plain;
            bool settled;
            Check(wc_terrain_settle(handle, &plain, &settled));
            return settled;
        }
    }
}
