//! `#[derive(Wire)]`, for the types of `driftlens-model`. Its module `wire` has the trait and the tests.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DeriveInput, Fields, parse_macro_input};

/// A struct is its fields in order. An enum is a byte for its variant, then that variant's fields.
#[proc_macro_derive(Wire)]
pub fn derive(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let DeriveInput { ident, data, .. } = parse_macro_input!(input);
    let (put, take) = match data {
        Data::Struct(data) => {
            let Shape { pattern, put, take } = shape(&quote!(Self), &data.fields);
            (quote!(let #pattern = self; #put), take)
        }
        Data::Enum(data) => {
            let (mut puts, mut takes, count) = (Vec::new(), Vec::new(), data.variants.len() as u8);
            for (tag, variant) in (0..count).zip(&data.variants) {
                let name = &variant.ident;
                let Shape { pattern, put, take } = shape(&quote!(Self::#name), &variant.fields);
                puts.push(quote!(#pattern => { out.push(#tag); #put }));
                takes.push(if tag + 1 == count { quote!(_ => #take) } else { quote!(#tag => #take) });
            }
            (quote!(match self { #(#puts)* }), quote!(match reader.tag(#count) { #(#takes,)* }))
        }
        Data::Union(_) => return quote!(compile_error!("a union has no wire form");).into(),
    };
    let implementation = quote! {
        impl crate::wire::Wire for #ident {
            fn put(&self, out: &mut Vec<u8>) { #put }
            fn take(reader: &mut crate::wire::Reader<'_>) -> Self { #take }
        }
    };
    implementation.into()
}

struct Shape {
    /// Binds each field.
    pattern: TokenStream,
    put: TokenStream,
    take: TokenStream,
}

fn shape(path: &TokenStream, fields: &Fields) -> Shape {
    let members: Vec<_> = fields.members().collect();
    let names: Vec<_> = (0..members.len()).map(|index| format_ident!("field{index}")).collect();
    Shape {
        pattern: quote!(#path { #(#members: #names),* }),
        put: quote!(#(crate::wire::Wire::put(#names, out);)*),
        take: quote!(#path { #(#members: crate::wire::Wire::take(reader)),* }),
    }
}
