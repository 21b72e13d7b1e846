// Asking a terrain what is where.
using static Wormcast.Calls;
using static Wormcast.Native;

namespace Wormcast
{
    public unsafe partial class Terrain
    {
        public int MaterialAt(WcPixel pixel)
        {
            int material;
            Check(wc_terrain_material_at(handle, pixel, &material));
            return material;
        }

        public bool IsSolid(WcPixel pixel, int layer = WC_LAYER_BODIES)
        {
            bool isSolid;
            Check(wc_terrain_is_solid(handle, pixel, layer, &isSolid));
            return isSolid;
        }

        public bool Overlaps(WcRect area, int layer = WC_LAYER_BODIES)
        {
            bool overlaps;
            Check(wc_terrain_overlaps(handle, area, layer, &overlaps));
            return overlaps;
        }

        public WcPixel? NearestFree(WcRect area, int maxDistance, int layer = WC_LAYER_BODIES)
        {
            WcPixel pixel;
            bool found;
            Check(wc_terrain_nearest_free(handle, area, maxDistance, layer, &pixel, &found));
            return found ? pixel : (WcPixel?)null;
        }

        public WcVec Normal(WcPixel pixel, int radius, int layer = WC_LAYER_BODIES)
        {
            WcVec normal;
            Check(wc_terrain_normal(handle, pixel, radius, layer, &normal));
            return normal;
        }

        public WcCast CastRay(WcPixel from, WcPixel to, int layer = WC_LAYER_SHOTS)
        {
            WcCast cast;
            Check(wc_terrain_cast_ray(handle, from, to, layer, &cast));
            return cast;
        }

        public WcSweep Sweep(WcRect area, WcPixel by, int layer = WC_LAYER_BODIES)
        {
            WcSweep sweep;
            Check(wc_terrain_sweep(handle, area, by, layer, &sweep));
            return sweep;
        }

        public float GroundBetween(WcPixel from, WcPixel to, int layer = WC_LAYER_SHOTS)
        {
            float length;
            Check(wc_terrain_ground_between(handle, from, to, layer, &length));
            return length;
        }

        public float Exposure(WcPixel from, WcRect area, int layer = WC_LAYER_SHOTS)
        {
            float exposure;
            Check(wc_terrain_exposure(handle, from, area, layer, &exposure));
            return exposure;
        }

        public long WaterIn(WcRect area)
        {
            long pixels;
            Check(wc_terrain_water_in(handle, area, &pixels));
            return pixels;
        }
    }
}
