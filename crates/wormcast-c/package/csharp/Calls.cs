// A safe wrapper round `Native`, whose comments document each call. Dispose of each handle: using one
// afterwards throws. `Native` also has the constants, such as `WC_MATERIAL_DIRT`.
// Start settings from their default, such as `WcCut.Default`: `new` gives zeros.
using System;
using System.Text;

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
        /// <summary>A call that fills a buffer, and gives its status.</summary>
        internal delegate int Filler<T>(T[] buffer, int* count);

        internal static void Check(int status)
        {
            if (status != Native.WC_OK)
                throw new WormcastException(status, Text(Native.wc_error_message()));
        }

        internal static string Text(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
                length++;
            return Encoding.UTF8.GetString(text, length);
        }

        internal static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

        internal static UIntPtr Size(Array items) => (UIntPtr)(uint)items.Length;

        internal static byte[] Take(WcBytes bytes)
        {
            var copy = new byte[(int)bytes.size];
            System.Runtime.InteropServices.Marshal.Copy((IntPtr)bytes.data, copy, 0, copy.Length);
            Native.wc_bytes_free(&bytes);
            return copy;
        }

        internal static T[] Copy<T>(int count, Func<int, T> item)
        {
            var items = new T[count];
            for (int index = 0; index < count; index++)
                items[index] = item(index);
            return items;
        }

        internal static T[] Gather<T>(Filler<T> fill)
        {
            var items = new T[64];
            int count;
            int status = fill(items, &count);
            if (status == Native.WC_ERROR_SHORT_BUFFER)
                status = fill(items = new T[count], &count);
            Check(status);
            Array.Resize(ref items, count);
            return items;
        }

        internal static void CheckLength(Array items, int count, string name)
        {
            if (items != null && items.Length < count)
                throw new WormcastException(Native.WC_ERROR_SHORT_BUFFER, $"`{name}` is too short");
        }
    }

    public partial struct WcPixel
    {
        public WcPixel(int x, int y)
        {
            this.x = x;
            this.y = y;
        }
    }

    public partial struct WcVec
    {
        public WcVec(float x, float y)
        {
            this.x = x;
            this.y = y;
        }
    }

    public partial struct WcRect
    {
        public WcRect(int x, int y, int width, int height)
        {
            this.x = x;
            this.y = y;
            this.width = width;
            this.height = height;
        }
    }

    public partial struct WcColour
    {
        public WcColour(byte r, byte g, byte b, byte a)
        {
            this.r = r;
            this.g = g;
            this.b = b;
            this.a = a;
        }
    }
}
