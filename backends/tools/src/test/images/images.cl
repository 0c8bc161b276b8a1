// OpenClImagesTest runs each line of launches.jsonl on these kernels.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
constant sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;

__attribute__((noinline)) float red(image2d_t image, sampler_t sampler, float x, float y) {
  return read_imagef(image, sampler, (float2)(x, y)).x;
}

__attribute__((noinline)) float ignore(image2d_t image, sampler_t sampler) { return 7; }

// The image is 1 2 / 4 8.
kernel void samplers(image2d_t image, sampler_t given, image2d_t unused, global float *out) {
  const sampler_t mirror =
      CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;
  out[0] = red(image, given, 0.75f, 0.75f);
  out[1] = red(image, edge, 7.5f, 0.25f);
  out[2] = red(image, border, -0.5f, 0.25f);
  out[3] = red(image, repeat, 1.75f, 0.25f);
  out[4] = red(image, mirror, 1.75f, 0.25f);
  out[5] = red(image, CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR, 1.25f, 1);
  out[6] = read_imagef(image, edge, (int2)(-3, 5)).x;
  out[7] = read_imagef(image, border, (int2)(2, 0)).w;
  out[8] = read_imagef(image, (int2)(1, 1)).x;
  out[9] = ignore(unused, given);
}

// clang merges the calls of each pair into one, whose image and sampler are chosen.
kernel void chosen(image2d_t a, image2d_t b, write_only image1d_t c, write_only image1d_t d) {
  int i = get_global_id(0);
  float4 texel;
  if (i & 1) texel = read_imagef(a, edge, (int2)(i, 0));
  else if (i & 2) texel = read_imagef(b, border, (int2)(i, 0));
  else texel = read_imagef(b, edge, (int2)(i, 0));
  if (i < 3) write_imagef(c, i, texel);
  else write_imagef(d, i - 3, texel);
}

kernel void lines(image1d_t line, image1d_buffer_t buffer, image1d_array_t lines,
                  write_only image1d_buffer_t toBuffer, write_only image1d_array_t toLines,
                  global int *out) {
  out[0] = read_imagei(line, edge, 9).x;
  out[1] = read_imagei(line, edge, 1.5f).x;
  out[2] = read_imageui(buffer, 2).y;
  out[3] = read_imagei(lines, edge, (float2)(1, 1.5f)).x;
  out[4] = read_imagei(lines, border, (float2)(0, -4)).x;
  out[5] = read_imagei(lines, border, (int2)(0, 70000)).x;
  out[6] = get_image_width(line);
  out[7] = get_image_width(toBuffer);
  out[8] = get_image_array_size(lines);
  out[9] = get_image_array_size(toLines);
  write_imageui(toBuffer, 1, (uint4)(300, 2, 3, 4));
  write_imagei(toLines, (int2)(0, 1), (int4)(-5));
}

kernel void solids(image2d_array_t planes, image3d_t volume, write_only image2d_array_t toPlanes,
                   write_only image3d_t toVolume, global int *out) {
  write_imagef(toPlanes, (int4)(0, 1, 2, 9), read_imagef(planes, edge, (float4)(1, 0, 0.5f, 9)));
  write_imagef(toPlanes, (int4)(0, 0, 1, 9), read_imagef(planes, (int4)(0, 0, 2, 9)));
  sampler_t linear = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
  write_imagef(toVolume, (int4)(0, 0, 1, 9), read_imagef(volume, linear, (float4)(1, 0.5f, 1, 9)));
  vstore4(get_image_dim(volume), 0, out);
  vstore2(get_image_dim(toPlanes), 2, out);
  out[6] = get_image_array_size(planes);
  out[7] = get_image_depth(toVolume);
  out[8] = get_image_height(planes);
}

kernel void formats(image2d_t bytes, image2d_t halves, write_only image2d_t toBytes,
                    write_only image2d_t toHalves, global int *out) {
  write_imagef(toBytes, (int2)(0), 2 * read_imagef(bytes, (int2)(0)));
  write_imageh(toHalves, (int2)(0), read_imageh(halves, edge, (int2)(0)).wzyx);
  out[0] = get_image_channel_data_type(bytes) == CLK_UNORM_INT8;
  out[1] = get_image_channel_order(bytes) == CLK_BGRA;
  out[2] = get_image_channel_data_type(toHalves) == CLK_HALF_FLOAT;
  out[3] = get_image_channel_order(toBytes) == CLK_RGBA;
}
